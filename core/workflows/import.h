#pragma once

#include "core/domain/error.h"
#include "core/domain/progress.h"
#include "core/store/step.h"

namespace eagle {

struct ImportRequest {
    QStringList paths; ///< Videos, label files, and folders of either.
    QString format;    ///< Of the label files; by default each is recognised by its content.
    QString video;     ///< The id for the video files, which are then its chapters in order.
    std::optional<Time> offset; ///< Where the first video file starts in the labelled video.
    std::optional<Split> split;
    /// Rows that were imported or exported before count too, and revert what was done since.
    bool overwrite = false;
    std::optional<double> fps; ///< Of folders of frames.
};

struct ImportCounts {
    std::int64_t videos = 0; ///< These six are what is new.
    std::int64_t files = 0;
    std::int64_t actions = 0;
    std::int64_t tracks = 0;
    std::int64_t keys = 0;
    std::int64_t pairs = 0;
    std::int64_t skippedSteps = 0; ///< Newly known to have never been done.
    std::int64_t updated = 0;
    std::int64_t relinked = 0;
    std::int64_t kept =
        0; ///< Rows that were imported before and have been corrected or deleted since.
    std::int64_t skipped = 0;
    std::int64_t redacted = 0;   ///< Labels left out, or taken out, for lying in redacted spans.
    std::int64_t spareFiles = 0; ///< Published files whose footage a better one shows.
};

struct ImportReport : ImportCounts {
    std::int64_t described = 0; ///< Videos of which metadata says something new.
    std::int64_t recipes = 0;   ///< New or changed.
    std::int64_t synonyms = 0;  ///< New groups of them.
    std::vector<Notice> notices;
    QStringList withoutRate; ///< Folders of frames that were left out for want of `fps`.
    VideoId firstVideo;      ///< One to show, with footage if any has.

    QString summary() const;
};

/// By name, with 2 before 10: the order in which a folder's files are taken.
QStringList inNaturalOrder(QStringList paths);

/// Reads and checks every file first, then commits all as one step. If it throws, the project is as
/// it was.
ImportReport importFiles(Project& project, const Author& author, const ImportRequest& request,
                         const Progress& progress = {});

} // namespace eagle
