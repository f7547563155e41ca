#pragma once

#include "core/domain/progress.h"

#include <QStringList>

#include <string>
#include <vector>

namespace eagle {

/// What one folder holds, without hidden entries and in no order. It comes from the folder's own
/// list of names: no picture is looked at, because there may be millions.
struct FolderListing {
    QString path;
    QStringList folders;               ///< Paths. Links to folders are left out.
    QStringList files;                 ///< Paths of the files that are not named like pictures.
    std::vector<std::string> pictures; ///< Names, in the file system's bytes.
};

/// Empty if the folder cannot be read. `folder` is absolute and clean.
FolderListing listFolder(const QString& folder, const Progress& progress = {});

} // namespace eagle
