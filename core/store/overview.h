#pragma once

// Counts and searches across a whole project, without loading its videos.

#include "core/store/reading.h"

#include <set>

namespace eagle {

struct ProjectCounts {
    std::int64_t videos = 0;
    std::int64_t clips = 0; ///< Full ones.
    std::int64_t shortClips = 0;
    std::int64_t actions = 0;
    std::int64_t clipActions = 0; ///< Pairs of a full clip and an action that overlaps it.
    std::int64_t tracks = 0;
    std::int64_t keys = 0;
    std::int64_t waitingKeys = 0;
    std::int64_t pairs = 0;
    std::int64_t accepted = 0;
    std::int64_t rejected = 0;
    std::int64_t finishedClips = 0;
};
ProjectCounts countProject(const Project& project);

struct PairFilter {
    std::optional<PairStatus> status;
    bool staleOnly = false;
    bool failingOnly = false;
    bool auditOnly = false; ///< Drawn for an audit, and not yet judged in it.
    QString type;
    QString words; ///< Each must occur in the question, answer, note, reason or id, in any case.
    bool bulkOnly = false;    ///< Taken by a bulk acceptance.
    bool untypedOnly = false; ///< With no type.

    bool empty() const { return *this == PairFilter{}; }
    bool passes(const Pair& pair, const Doubt& doubt) const;
    bool operator==(const PairFilter&) const = default;
};

struct ClipSummary {
    ClipState state = ClipState::ToDo;
    int pairs = 0;
    int reviewed = 0; ///< Rejected, or accepted and neither stale nor failing.
    int stale = 0;    ///< Leaving out rejected ones.
    int matching = 0; ///< That pass the filter.
    int failing = 0;  ///< Leaving out rejected ones.
    int doubt = 0;    ///< The greatest weight among its pairs.

    bool operator==(const ClipSummary&) const = default;
};
/// For each clip that has pairs or a state. Doubts come from the cache below.
std::map<ClipRef, ClipSummary> summariseClips(const Project& project, const PairFilter& filter);

/// The project's action texts or track labels, commonest first.
QStringList actionTexts(const Project& project);
QStringList trackLabels(const Project& project);
QStringList typesInUse(const Project& project);

/// The videos with pairs whose cached doubts are out of date.
std::vector<VideoId> uncheckedVideos(const Project& project);
/// Does nothing if the video has changed since `labels` was read.
void cacheDoubts(Project& project, const Labels& labels, const std::map<PairId, Doubt>& doubts);

} // namespace eagle
