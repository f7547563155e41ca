#pragma once

#include "core/domain/id.h"
#include "core/domain/time.h"

#include <vector>

namespace eagle {

/// Project files hold these numbers.
enum class ClipState { ToDo = 0, TracksChecked = 1, Done = 2, Unusable = 3 };

constexpr bool isFinished(ClipState state) {
    return state == ClipState::Done || state == ClipState::Unusable;
}

struct ClipRef {
    VideoId video;
    int clip = 0;

    auto operator<=>(const ClipRef&) const = default;
};

/// How videos are cut into clips. The defaults are the paper's.
struct ClipRules {
    Time length = 16s;
    Time sampleEvery = 1s;
    Time context = 30s; ///< How far the past and the future reach.

    int fullClips(Time duration) const { return static_cast<int>(duration / length); }
    /// The full clips, and the short one at the end if there is one.
    int clipCount(Time duration) const;
    int clipAt(Time time) const { return static_cast<int>(time / length); }
    TimeRange range(int clip, Time duration) const;
    /// The times of the frames that the model gets.
    std::vector<Time> samples(TimeRange clip) const;

    bool operator==(const ClipRules&) const = default;
};

} // namespace eagle
