#pragma once

#include "core/domain/time.h"

#include <functional>
#include <optional>
#include <vector>

namespace eagle {

enum class Travel { Jump, Forward, Backward, Playing };

/// What the viewer wants now, and how it got there.
struct FrameWish {
    FrameNumber frame;
    Travel travel = Travel::Jump;
    FrameRange loop; ///< While playing, its start follows its end. May be empty.
};

/// Decides which frames to decode and which to keep. A decoder runs only forward, so the frames
/// behind the viewer are decoded in runs that end where the cached ones begin.
struct PrefetchPlan {
    const FrameWish& wish;
    const std::vector<FrameNumber>& likely; ///< Jumps to get ready for, likeliest first.
    int frameCount = 0;
    int capacity = 0; ///< Of the cache, in frames.
    std::function<bool(FrameNumber)> cached;

    /// The frames to decode next, in rising order; empty if there is nothing to do. With `resting`,
    /// the viewer has stopped moving and there is time for guesses.
    FrameRange nextRun(bool resting) const;
    /// 0 for the wished frame, more the less a frame is worth keeping, and from `capacity` on for
    /// those that are not wanted at all.
    int remoteness(FrameNumber frame) const;
};

} // namespace eagle
