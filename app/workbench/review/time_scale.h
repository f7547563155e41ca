#pragma once

#include "core/domain/time.h"

namespace eagle {

/// Turns time into pixels for the filmstrip and the timeline, so that they line up.
struct TimeScale {
    /// The room on the left for the rows' names.
    static constexpr int namesWidth = 168;

    TimeRange shown{0s, 16s};
    int width = 800; ///< Of the whole view.

    double pixelsPerSecond() const {
        return std::max(1, width - namesWidth) / toSeconds(shown.length());
    }
    double x(Time time) const {
        return namesWidth + toSeconds(time - shown.start) * pixelsPerSecond();
    }
    Time timeAt(double x) const {
        return shown.start + fromSeconds((x - namesWidth) / pixelsPerSecond());
    }

    /// A clip with a little of its neighbours. A short one gets the scale of a full one.
    static TimeRange around(Time clipStart, Time clipLength) {
        return {clipStart - clipLength / 48, clipStart + clipLength + clipLength / 48};
    }
};

} // namespace eagle
