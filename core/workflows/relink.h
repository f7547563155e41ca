#pragma once

#include "core/domain/progress.h"
#include "core/store/step.h"

namespace eagle {

struct RelinkReport {
    int relinked = 0;
    QStringList missing; ///< The files that are still not found, where they were last.

    QString summary() const;
};

/// Looks for every missing video file, by content, under `place`: a folder, or a file, whose folder
/// is then searched too. One step. Throws Error if files are missing and none is found.
RelinkReport relinkVideos(Project& project, const Author& author, const QString& place,
                          const Progress& progress = {});

} // namespace eagle
