#pragma once

#include "core/store/step.h"
#include "core/workflows/selection.h"

namespace eagle {

struct GenerateReport {
    std::int64_t written = 0;
    std::int64_t removed = 0;   ///< Untouched template pairs that the labels no longer support.
    std::int64_t clips = 0;     ///< That got a new or rewritten pair.
    std::int64_t bareClips = 0; ///< With no labels to write about.
    bool cancelled = false;

    QString summary() const;
};

/// Writes template pairs for the selected clips that are not unusable, as one step. A pair that
/// anybody has judged, reworded or noted stays as it is; the other template pairs are brought up to
/// date. Cancelling keeps the videos that are done, and running it again does the rest.
GenerateReport generatePairs(Project& project, const Author& author, const Selection& selection,
                             const Progress& progress = {});

/// The same for labels in memory.
GenerateReport addTemplatePairs(Labels& labels, const Selection& selection);

} // namespace eagle
