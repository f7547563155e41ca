#pragma once

// The first half of an import: finding, reading and checking files. It changes no labels.

#include "core/formats/label_file.h"
#include "core/workflows/import.h"

namespace eagle {

/// A video file and where it is to go.
struct Placement {
    QString video;
    VideoFile file;
    bool offsetGiven = false;
};

struct ImportSources {
    std::vector<LabelFile> labelFiles;
    std::vector<Placement> placements;
    std::vector<Notice> notices;
    QStringList withoutRate;
};

ImportSources readSources(Project& project, const ImportRequest& request, const Progress& progress);

} // namespace eagle
