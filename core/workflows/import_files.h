#pragma once

// The start of an import: which of the given paths are videos, and which hold labels.

#include "core/workflows/import.h"

namespace eagle {

struct FoundFiles {
    QStringList videos;
    std::vector<std::pair<QString, QString>> labels; ///< Path and format.
};

FoundFiles findFiles(const ImportRequest& request, std::vector<Notice>& notices,
                     const Progress& progress);

/// The files under `folder` with one of these endings, in natural order, leaving out hidden ones.
QStringList filesUnder(const QString& folder, const QStringList& suffixes,
                       const Progress& progress);

} // namespace eagle
