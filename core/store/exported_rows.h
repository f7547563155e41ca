#pragma once

// What table exports have said, kept outside undo. A row that comes back unchanged from a
// spreadsheet must not revert what was done in the project in the meantime.

#include "core/domain/id.h"
#include "core/store/imported_row.h"
#include "core/store/project.h"

#include <vector>

namespace eagle {

using RowsByVideo = std::map<VideoId, std::vector<RowDigest>>;

/// Replaces an earlier export of that name. Only the latest twelve are kept.
void rememberExport(Project& project, const QString& name, const RowsByVideo& rows);

/// The source that a file of this name is: its latest export, or else the name itself.
std::int64_t sourceNamed(const Project& project, const QString& name);

/// Adds what exports have said of the video, where no import of them has said anything since.
void addExportedRows(ImportMemory& memory, const Project& project, VideoId video);

} // namespace eagle
