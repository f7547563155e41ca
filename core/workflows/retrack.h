#pragma once

#include "core/tracks/retracking.h"
#include "core/workflows/editing.h"

namespace eagle {

struct RetrackReport {
    Retracked result;
    Edit edit; ///< Refuses if the track has been changed within the range since.

    QString summary() const;
};

/// Runs the quick tracker, which takes a while and changes nothing. Commit the report's edit to
/// keep the result.
RetrackReport followTrack(const Labels& labels, TrackId track, const RetrackOptions& options,
                          const Progress& progress = {});

} // namespace eagle
