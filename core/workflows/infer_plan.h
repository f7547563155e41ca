#pragma once

// What a run of `inferAnswers` has to do.

#include "core/workflows/infer.h"

namespace eagle {

struct PlannedClip {
    struct Question {
        PairId pair;
        QString name;
        QString text;
        std::int64_t digest = 0;
        bool replaces = false;
    };

    VideoId video;
    QString name; ///< "P01_01:3"
    ClipFootage footage;
    std::vector<Question> questions;

    protocol::Ask request(const protocol::Frames& frames, const protocol::Sampling& sampling) const;
};

/// The clips whose selected questions can be put to a model, and have not been. The others are
/// counted in `report`, and a question that does not fit the model is told to `progress` at once.
std::vector<PlannedClip> planInference(const Project& project, const InferRequest& request,
                                       ModelSession& session, const QJsonObject& settings,
                                       InferReport& report, const Progress& progress);

} // namespace eagle
