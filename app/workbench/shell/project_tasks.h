#pragma once

#include "app/workbench/document/tasks.h"
#include "core/workflows/export.h"
#include "core/workflows/import.h"
#include "core/workflows/sample.h"
#include "core/workflows/split.h"

class QWidget;

namespace eagle {

class Document;
class Jobs;

/// The long workflows on an open project. Each runs as a task on a connection of its own, after the
/// edits made so far are saved, and reports through the document's messages.
class ProjectTasks {
public:
    ProjectTasks(Document& document, Tasks& tasks, Jobs& jobs)
        : document_(document), tasks_(tasks), jobs_(jobs) {}

    /// `show` gets a video that the import concerned. A frame rate is asked for over `window`.
    void import(const ImportRequest& request, QWidget* window,
                const std::function<void(VideoId)>& show);
    void generate(const Selection& selection);
    /// One that cuts clips is a job.
    void exportTo(const ExportRequest& request);
    void check(bool repair);
    void setSynonyms(const QString& text);
    void split(const Selection& selection, const SplitRules& rules);
    void assign(const Selection& selection, const Assignment& assignment);
    void sample(const SampleRequest& request);
    void relink(const QString& place);
    void setRules(const ClipRules& rules);

private:
    using Work = std::function<Message(Project&, const Author&, const Progress&)>;
    void start(const QString& title, const Work& work, const std::function<void()>& then = {});

    Document& document_;
    Tasks& tasks_;
    Jobs& jobs_;
};

} // namespace eagle
