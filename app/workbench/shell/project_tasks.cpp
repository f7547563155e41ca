#include "app/workbench/shell/project_tasks.h"

#include "app/workbench/document/document.h"
#include "core/workflows/generate.h"
#include "core/workflows/relink.h"
#include "core/workflows/settings.h"

#include <QDesktopServices>
#include <QUrl>

namespace eagle {

void ProjectTasks::start(const QString& title, const Work& work,
                         const std::function<void()>& then) {
    tasks_.start(title,
                 [&document = document_, saved = document_.whenSaved(), path = document_.path(),
                  author = document_.author(), work, then](const Progress& progress) {
                     saved.wait();
                     Project project(path);
                     return [&document, message = work(project, author, progress), then] {
                         document.reload();
                         Q_EMIT document.message(message);
                         if (then) {
                             then();
                         }
                     };
                 });
}

void ProjectTasks::import(const ImportRequest& request, const std::function<void(VideoId)>& show) {
    const auto footage = std::make_shared<VideoId>();
    start(
        Text::tr("Importing"),
        [this, request, footage, show](Project& project, const Author& author,
                                       const Progress& progress) -> Message {
            const ImportReport report = importFiles(project, author, request, progress);
            *footage = report.files > 0 ? report.firstVideo : VideoId{};
            Message message{report.notices.empty() ? Message::Kind::Done : Message::Kind::Notable,
                            report.summary(), report.notices};
            if (report.kept > 0 && report.notices.empty() && !request.overwrite) {
                ImportRequest again = request;
                again.overwrite = true;
                message.remedy = Text::tr("Use the file's rows instead");
                message.onRemedy = [this, again, show] { import(again, show); };
            }
            return message;
        },
        [footage, show] { show(*footage); });
}

void ProjectTasks::generate(const Selection& selection) {
    start(Text::tr("Generating pairs"),
          [selection](Project& project, const Author& author, const Progress& progress) -> Message {
              return {Message::Kind::Done,
                      generatePairs(project, author, selection, progress).summary()};
          });
}

void ProjectTasks::exportTo(const ExportRequest& request) {
    start(Text::tr("Exporting"),
          [request](Project& project, const Author&, const Progress& progress) -> Message {
              const ExportReport report = exportProject(project, request, progress);
              const QFileInfo out(report.out);
              const QUrl folder = QUrl::fromLocalFile(out.isDir() ? out.filePath() : out.path());
              return {
                  Message::Kind::Done, report.summary(), {}, Text::tr("Show the folder"), [folder] {
                      QDesktopServices::openUrl(folder);
                  }};
          });
}

void ProjectTasks::relink(const QString& place) {
    start(Text::tr("Looking for the videos"),
          [place](Project& project, const Author& author, const Progress& progress) -> Message {
              const RelinkReport report = relinkVideos(project, author, place, progress);
              Message message{Message::Kind::Done, report.summary()};
              for (const QString& path : report.missing) {
                  message.details.push_back({Text::tr("Still missing."), {path}});
              }
              return message;
          });
}

void ProjectTasks::setRules(const ClipRules& rules) {
    start(Text::tr("Changing the clips' lengths"),
          [rules](Project& project, const Author& author, const Progress&) -> Message {
              changeClipRules(project, author, rules);
              return {Message::Kind::Done, Text::tr("The clips' lengths are set.")};
          });
}

} // namespace eagle
