#pragma once

// Which split each video is drawn into. Pure, and in whole numbers, so that a seed gives the same
// on every machine.

#include "core/store/reading.h"

#include <map>
#include <set>
#include <vector>

namespace eagle {

/// What is kept together in one split.
enum class Grouping {
    Both, ///< Whoever shares a participant or a place, directly or through others.
    Place,
    Participant,
    Video,
};

struct SplitRules {
    /// Unset: for each source, the first of Both, Place and Participant that it can be split by.
    std::optional<Grouping> by;
    int seed = 0;
    int trainPerMille = 700; ///< Of the length of train and validation together.
    bool holdOut = true;     ///< Whether a place becomes the test split.
    QString place;           ///< Which. If empty, the seed chooses.
    bool redraw = false;     ///< Whether splits that were drawn before may change.
};

struct SplitPlan {
    std::map<VideoId, Split> splits; ///< Of the videos whose split changes.
    QStringList done;                ///< Sentences, one entry for each source.
    QStringList warnings;            ///< What could not be done, and what leaks.
    std::int64_t left = 0;           ///< Chosen videos that stay without a split.
};

/// Draws for the `chosen` among all of a project's `videos`, each source on its own. Throws Error
/// if the place that is named cannot be held out.
SplitPlan planSplits(const std::vector<VideoEntry>& videos, const std::set<VideoId>& chosen,
                     const SplitRules& rules);

/// A sentence for each source of the `chosen` in which participants, or places, are in several
/// splits.
QStringList leaksAmong(const std::vector<VideoEntry>& videos, const std::set<VideoId>& chosen);

/// A source's name for a sentence or a table, also if it has none.
QString sourceTitle(const QString& source);

} // namespace eagle
