#pragma once

#include "core/store/step.h"
#include "core/workflows/model_session.h"
#include "core/workflows/selection.h"

namespace eagle {

struct InferRequest {
    ModelChoice model;
    protocol::Sampling sampling;
    Selection selection;
    QString name; ///< To store the answers under. Empty for the model's own.
    /// Whether answers of that name with other settings are replaced. Otherwise they are an Error.
    bool replace = false;
};

struct InferReport {
    QString model;
    QString kind;

    std::int64_t answered = 0;
    std::int64_t replaced = 0; ///< Among those: where an answer was stale or had other settings.
    std::int64_t cutOff = 0;   ///< Among those.
    std::int64_t kept = 0;     ///< Answered before.
    std::int64_t waiting = 0;  ///< Left for the next run.
    std::map<QString, std::int64_t> leftOut; ///< How many pairs, by reason.
    QString failure; ///< Why it ended early, which may be that it was stopped.

    QString summary() const;
};

/// Has a model answer the selected pairs' questions, rejected ones only if they are asked for. Each
/// clip's answers are on the disk as soon as they are given, all in one step, and running it again
/// does only what is missing or out of date. Once work has begun, a cancellation or a failure is
/// reported rather than thrown.
InferReport inferAnswers(Project& project, const Author& author, const InferRequest& request,
                         const Progress& progress);

} // namespace eagle
