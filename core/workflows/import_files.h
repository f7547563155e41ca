#pragma once

// The start of an import: which of the given paths are videos, and which hold labels.

#include "core/workflows/import.h"
#include "core/workflows/import_frames.h"

namespace eagle {

struct FoundFiles {
    FoundFrames frames;
    QStringList videos;                              ///< Files, and folders of frames.
    std::vector<std::pair<QString, QString>> labels; ///< Path and format.
};

FoundFiles findFiles(const Project& project, const ImportRequest& request,
                     std::vector<Notice>& notices, const Progress& progress);

/// Lists `tree` and each folder under it, but for hidden ones and optical flow.
void walkFolders(const QString& tree, const std::function<void(const FolderListing&)>& visit,
                 const Progress& progress);

bool hasSuffix(const QString& path, const QStringList& suffixes);

} // namespace eagle
