#pragma once

#include "core/domain/progress.h"
#include "core/store/overview.h"

namespace eagle {

/// Which videos, clips and pairs a verb works on. An empty list leaves that choice open.
struct Selection {
    QStringList videos;
    std::set<int> clips;
    QStringList sources;
    std::set<Split> splits;
    QStringList types;
    std::set<PairStatus> statuses;
    bool stale = false;   ///< Among the statuses: stale pairs that are not rejected.
    bool failing = false; ///< Among the statuses: pairs that fail a check and are not rejected.
    bool audit = false;   ///< Among the statuses: pairs that await their audit.
    QStringList pairIds;
    QString words;
    bool sampled = false; ///< Only the clips of the project's sample.

    bool hasClip(const Labels& labels, int clip) const {
        return (clips.empty() || clips.contains(clip)) &&
               (!sampled || labels.sampled.contains(clip));
    }
    bool namesStatus() const { return stale || failing || audit || !statuses.empty(); }
    bool hasType(const QString& type) const;
    /// The options of `eagle` that select the same.
    QStringList arguments() const;
    std::vector<int> clipsOf(const Labels& labels) const;
    /// The pairs of `labels` that it selects.
    std::vector<const Pair*> pairsOf(const Labels& labels) const;
    /// Throws Error if a video is named that the project lacks.
    std::vector<VideoEntry> videosOf(const Project& project) const;
};

/// A sentence for each reason why some of a selection was left out, from counts by reason.
QStringList omissionsOf(const std::map<QString, std::int64_t>& leftOut);

/// Looks at each video file once.
class FootageCheck {
public:
    /// Why a clip's pairs cannot be had with their pictures, or nothing.
    QString reasonAgainst(const Labels& labels, int clip);

private:
    std::map<QString, bool> available_;
};

/// Loads each selected video in turn. `progress` is that video's share.
void forEachVideo(const Project& project, const Selection& selection, const Progress& progress,
                  const std::function<void(const Labels& labels, const Progress& progress)>& visit);

} // namespace eagle
