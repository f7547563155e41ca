#pragma once

#include "core/workflows/selection.h"

namespace eagle {

struct ExportRequest {
    QString format;
    QString out;
    Selection selection;
    bool everyFrame = false; ///< For tracks: a row for each frame in view, not only the keys.
    bool withVideo = true;
    int maxHeight = 1 << 15; ///< Of cut clips.
};

struct ExportReport {
    QString out;
    std::int64_t written = 0;                ///< Rows, or pairs.
    std::int64_t clips = 0;                  ///< Cut as videos.
    std::map<QString, std::int64_t> leftOut; ///< How many, by reason.

    QString summary() const;
};

/// The export appears whole or not at all. A folder's place must be free, empty, or an earlier
/// export. Clips that were cut before a cancellation are used again by the next attempt.
ExportReport exportProject(Project& project, const ExportRequest& request,
                           const Progress& progress = {});

// Its two kinds, in files of their own.
ExportReport exportTable(Project& project, const ExportRequest& request, const Progress& progress);
ExportReport exportLlava(const Project& project, const ExportRequest& request,
                         const Progress& progress);

} // namespace eagle
