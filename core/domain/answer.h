#pragma once

#include "core/domain/id.h"

namespace eagle {

/// What one model said to one pair's question.
struct Answer {
    AnswerId id; ///< Of the pair and the model's name.
    PairId pair;
    QString model;
    QString text;
    bool cutOff = false;     ///< It ran into the limit of tokens.
    QString settings;        ///< A JSON object: which weights answered, and how.
    std::int64_t digest = 0; ///< Of the question and the frames that were shown.

    bool operator==(const Answer&) const = default;
};

} // namespace eagle
