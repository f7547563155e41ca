#pragma once

#include "app/workbench/document/document.h"
#include "app/workbench/document/tasks.h"

namespace eagle {

using ProjectWork = std::function<Tasks::Sequel(Project&, const Author&, const Progress&)>;

/// Runs `work` as a task on a connection of its own, after the edits made so far are saved. The
/// document is read again before the sequel.
inline void startOnProject(Tasks& tasks, Document& document, const QString& title,
                           const ProjectWork& work) {
    tasks.start(title, [&document, work, saved = document.whenSaved(), path = document.path(),
                        author = document.author()](const Progress& progress) {
        saved.wait();
        Project project(path);
        return [&document, sequel = work(project, author, progress)] {
            document.reload();
            sequel();
        };
    });
}

} // namespace eagle
