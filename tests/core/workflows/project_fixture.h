#pragma once

#include "core/store/history.h"
#include "core/store/overview.h"
#include "core/workflows/editing.h"
#include "core/workflows/export.h"
#include "core/workflows/import.h"
#include "tests/support/test.h"

namespace eagle::test {

/// A new project in a folder of its own, with short ways to do the usual things to it.
struct ProjectFixture {
    Scratch scratch;
    QString path = scratch.path("p.eagle");
    Author author{"tester"};
    std::unique_ptr<Project> project;

    ProjectFixture() {
        Project::create(path);
        reopen();
    }

    void reopen() {
        project.reset();
        project = std::make_unique<Project>(path);
    }
    ImportReport import(const ImportRequest& request, const Progress& progress = {}) const {
        return importFiles(*project, author, request, progress);
    }
    ImportReport importFile(const QString& file) const { return import({.paths = {file}}); }
    ImportReport importText(const QString& name, const QByteArray& content) const {
        return importFile(scratch.write(name, content));
    }
    Labels labels(const QString& video = "v") const { return loadVideo(*project, video); }
    void apply(const Edit& edit, const QString& video = "v") const {
        commitEdit(*project, author, labels(video), edit);
    }
    void undo() const { undoStep(*project, nextToUndo(*project).value().id); }
    void redo() const { redoStep(*project, nextToRedo(*project).value().id); }
    std::size_t steps() const { return history(*project, -1).size(); }

    QByteArray table(const QString& format, bool everyFrame = false) const {
        exportProject(
            *project,
            {.format = format, .out = scratch.path("out/table.csv"), .everyFrame = everyFrame});
        return readFile(scratch.path("out/table.csv"));
    }
    /// All that a user can see of the project.
    QByteArray everything() const {
        return table("videos") + table("actions") + table("tracks") + table("qa");
    }
};

/// Cancels as soon as the task reports having passed `fraction`.
inline Progress cancelledAt(double fraction) {
    const std::stop_source source;
    return {[source, fraction](const QString&, double done) {
                if (done >= fraction) {
                    source.request_stop();
                }
            },
            source.get_token()};
}

} // namespace eagle::test
