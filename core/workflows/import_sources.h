#pragma once

// The first half of an import: finding, reading and checking files. It changes no labels.

#include "core/formats/label_file.h"
#include "core/workflows/import.h"
#include "core/workflows/import_descriptions.h"

namespace eagle {

/// A video file and where it is to go.
struct Placement {
    QString video;
    VideoFile file;
    bool offsetGiven = false;
    bool published = false; ///< Placed by its dataset's names, beside others of the same footage.
};

struct ImportSources {
    std::vector<LabelFile> labelFiles;
    DescriptionNews descriptions;
    std::vector<Placement> placements;
    /// Published clips that were videos of their own for want of metadata, and are placed now.
    std::vector<VideoId> strayClips;
    std::vector<Notice> notices;
    QStringList withoutRate;
};

ImportSources readSources(Project& project, const ImportRequest& request, const Progress& progress);

} // namespace eagle
