#pragma once

#include "core/instruct/checks.h"
#include "core/workflows/editing.h"
#include "core/workflows/selection.h"

namespace eagle {

struct FoundProblem : Problem {
    QString video;
    QString pair;
    int clip = 0;
    TimeRange range; ///< In the video: the claim's, or else its clip's.
};

struct Repair {
    QString pair;
    QString before; ///< The question and the answer, on a line each.
    QString after;
};

struct CheckReport {
    std::int64_t pairs = 0;
    std::int64_t failing = 0;
    std::int64_t right = 0; ///< These three count claims.
    std::int64_t wrong = 0;
    std::int64_t unchecked = 0;
    std::vector<FoundProblem> problems; ///< Those that are left after any repairs.
    std::vector<Repair> repairs;

    QString summary() const;
};

/// Checks the selected pairs against the labels, rejected ones only if they are asked for. With a
/// `repairer`, it first repairs what it can, as one step.
CheckReport checkPairs(Project& project, const Selection& selection,
                       const std::optional<Author>& repairer, const Progress& progress = {});

/// Replaces the project's synonyms, as one step.
void changeVocabulary(Project& project, const Author& author, const QString& text);

} // namespace eagle
