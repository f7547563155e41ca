#pragma once

// Undo and redo. A step is a list of SQLite changesets under one name and author, so no inverse is
// written by hand and the history survives restarts.

#include "core/domain/id.h"
#include "core/store/project.h"

#include <QDateTime>

#include <optional>
#include <vector>

namespace eagle {

struct StepRecord {
    StepId id;
    QString name;
    QString author;
    QDateTime made;
    bool job = false; ///< Made from the command line. A window undoes it only when it is chosen.
    bool undone = false;
};

/// The latest `limit` steps, newest first.
std::vector<StepRecord> history(const Project& project, int limit);

/// What undo, or redo, would take next. With `editsOf`, only that person's steps from a window
/// count.
std::optional<StepRecord> nextToUndo(const Project& project,
                                     const std::optional<QString>& editsOf = {});
std::optional<StepRecord> nextToRedo(const Project& project,
                                     const std::optional<QString>& editsOf = {});

/// Each applies whole, or throws an Error that names the later step in its way.
void undoStep(Project& project, StepId step);
void redoStep(Project& project, StepId step);

// For core/store.

/// Takes back what an unfinished step has committed, and forgets it. If later steps already build
/// on it, it stays as a step of its own.
void abandonStep(Project& project, StepId step);
/// The same for each unfinished step whose process has died. Returns whether there was any.
bool undoAbandonedSteps(Project& project);
/// Raises the revision of one video, or of all for a null id.
void touchVideo(SQLite::Database& database, VideoId video);

} // namespace eagle
