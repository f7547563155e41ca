#pragma once

// Re-tracking a range: which keys stay, where the tracker starts, and how its boxes become keys.

#include "core/domain/footage.h"
#include "core/domain/progress.h"
#include "core/domain/track.h"

#include <QImage>

namespace eagle {

/// Gives a frame as QuickTracker takes it. Frames are asked for in runs, forward or backward.
using FramePictures = std::function<QImage(FrameNumber)>;

struct RetrackOptions {
    TimeRange range;
    /// Whether imported keys give way too. A person's and a sparse source's never do.
    bool replaceImported = false;
};

struct Retracked {
    Track track;
    int followed = 0;            ///< Frames on which the tracker found the object.
    int keptImported = 0;        ///< Imported keys in the range that stayed.
    std::vector<TimeRange> lost; ///< Where it did not find the object and left a gap.
};

/// Follows the object from each key that stays in the range: forward, and backward from the first
/// and from wherever the way forward failed. With no such key it starts from the track's first box
/// in the range. Every frame outside the range keeps its box. Throws Error if there is nothing to
/// start from, and Cancelled.
Retracked retrack(const Track& track, const Footage& footage, const RetrackOptions& options,
                  const FramePictures& pictures, const Progress& progress);

} // namespace eagle
