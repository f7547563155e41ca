#pragma once

// What every clip of a project holds, in a form small enough to keep in memory for a million clips.

#include "core/domain/progress.h"
#include "core/store/reading.h"

#include <memory>
#include <vector>

namespace eagle {

/// The share of `range` that has footage. Less than a frame's worth missing counts as none.
double filmedShare(const VideoEntry& entry, TimeRange range);
bool isRedacted(const Video& video, TimeRange range);

/// Stands for an action's words or an object's label, whatever their case and spacing. It holds
/// only within one process.
std::size_t wordingKey(const QString& words);

struct VideoCensus {
    struct Clip {
        int actions = 0;
        bool hasTracks = false; ///< Some track is in view.
        bool hasPairs = false;
        bool filmed = false; ///< Wholly.
        bool usable = true;
        bool sampled = false;
    };
    /// A run of clips in which an action of some wording happens, or an object is in view.
    struct Mention {
        std::size_t wording = 0;
        Range<int> clips;
    };
    struct PairMark {
        QString type;
        int clip = 0;
        PairStatus status = PairStatus::Pending;
        bool bulk = false;
        bool stale = false; ///< These two as the cache of doubts has them.
        bool failing = false;
    };

    VideoEntry entry;
    std::int64_t revision = 0;
    bool checked = false; ///< Whether the cache of doubts was up to date.
    int fullClips = 0;
    std::vector<Clip> clips;
    std::vector<Mention> actions; ///< By wording, then clip. Those of one wording never overlap.
    std::vector<Mention> objects;
    std::vector<PairMark> pairs; ///< By clip.
};

/// By name. Its parts are immutable, so a copy is cheap and may go to another thread.
using Census = std::vector<std::shared_ptr<const VideoCensus>>;

/// Reads only the videos that have changed since `earlier` was taken.
Census takeCensus(const Project& project, const Progress& progress = {},
                  const Census& earlier = {});

/// The words behind a wording of this video's actions, or of its objects. Empty if they are gone.
QString actionWording(const Project& project, VideoId video, std::size_t wording);
QString objectWording(const Project& project, VideoId video, std::size_t wording);

} // namespace eagle
