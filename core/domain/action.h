#pragma once

#include "core/domain/id.h"
#include "core/domain/time.h"

namespace eagle {

/// Ends the text of an action that its labeller was not sure of.
constexpr const char* doubtMark = " (unsure)";

/// Something that the camera's wearer does, such as "open drawer".
/// Project files hold the enumerations' numbers.
struct Action {
    enum class Kind {
        Action = 0,
        Narration = 1, ///< An instant, which says nothing of how long the deed lasts.
        Activity = 2,  ///< A long stretch that holds actions, such as one of Ego4D's Moments.
        Step = 3,      ///< Of the video's task.
        Bystander = 4, ///< Somebody else does it, and the text names them.
    };
    /// Whether a step was done as its recipe says.
    enum class Outcome { Unknown = 0, Correct = 1, Wrong = 2 };

    ActionId id;
    QString name; ///< The id that people see, kept from the file.
    TimeRange range;
    QString text;
    Kind kind = Kind::Action;
    int step = 0; ///< Its number in the recipe, from 1. 0 if it has none.
    Outcome outcome = Outcome::Unknown;

    bool operator==(const Action&) const = default;
};

} // namespace eagle
