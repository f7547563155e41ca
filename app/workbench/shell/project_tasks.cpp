#include "app/workbench/shell/project_tasks.h"

#include "app/workbench/document/jobs.h"
#include "app/workbench/document/project_work.h"
#include "app/workbench/shell/dialogs.h"
#include "core/formats/registry.h"
#include "core/media/frame_folder.h"
#include "core/workflows/check.h"
#include "core/workflows/generate.h"
#include "core/workflows/relink.h"
#include "core/workflows/settings.h"

#include <QDesktopServices>
#include <QUrl>

namespace eagle {
namespace {

/// Warnings stay on screen, in full.
Message outcomeWith(QString summary, const std::vector<Notice>& warnings) {
    for (const Notice& warning : warnings) {
        summary += '\n' + warning.text();
    }
    return {warnings.empty() ? Message::Kind::Done : Message::Kind::Notable, summary};
}

} // namespace

void ProjectTasks::start(const QString& title, const Work& work,
                         const std::function<void()>& then) {
    startOnProject(tasks_, document_, title,
                   [&document = document_, work, then](Project& project, const Author& author,
                                                       const Progress& progress) {
                       return [&document, message = work(project, author, progress), then] {
                           Q_EMIT document.message(message);
                           if (then) {
                               then();
                           }
                       };
                   });
}

void ProjectTasks::import(const ImportRequest& request, QWidget* window,
                          const std::function<void(VideoId)>& show) {
    const auto askRate = [this, request, window, show](const QStringList& folders) {
        askFrameRate(window, folders, [this, request, window, show](double fps) {
            ImportRequest again = request;
            again.fps = fps;
            import(again, window, show);
        });
    };
    const auto stoppedAt = std::make_shared<QStringList>();
    const auto footage = std::make_shared<VideoId>();
    start(
        Text::tr("Importing"),
        [this, request, window, footage, stoppedAt, askRate,
         show](Project& project, const Author& author, const Progress& progress) -> Message {
            ImportReport report;
            try {
                report = importFiles(project, author, request, progress);
            } catch (const RateNeeded& need) {
                *stoppedAt = need.folders;
                return {Message::Kind::Passing, Text::tr("The import needs a frame rate.")};
            }
            *footage = report.files > 0 ? report.firstVideo : VideoId{};
            Message message{report.notices.empty() ? Message::Kind::Done : Message::Kind::Notable,
                            report.summary(), report.notices};
            if (!report.withoutRate.empty()) {
                message.text += ' ' + Text::tr("Folders of frames without a rate were left out.");
                message.remedy = Text::tr("Give their frame rate…");
                message.onRemedy = [askRate, folders = report.withoutRate] { askRate(folders); };
            } else if (report.kept > 0 && report.notices.empty() && !request.overwrite) {
                ImportRequest again = request;
                again.overwrite = true;
                message.remedy = Text::tr("Use the file's rows instead");
                message.onRemedy = [this, again, window, show] { import(again, window, show); };
            }
            return message;
        },
        [footage, stoppedAt, askRate, show] {
            if (stoppedAt->empty()) {
                show(*footage);
            } else {
                askRate(*stoppedAt);
            }
        });
}

void ProjectTasks::generate(const Selection& selection) {
    start(Text::tr("Generating pairs"),
          [selection](Project& project, const Author& author, const Progress& progress) -> Message {
              return {Message::Kind::Done,
                      generatePairs(project, author, selection, progress).summary()};
          });
}

void ProjectTasks::exportTo(const ExportRequest& request) {
    const auto offerFolder = [out = request.out](Message& message) {
        message.remedy = Text::tr("Show the folder");
        message.onRemedy = [out] {
            QDesktopServices::openUrl(
                QUrl::fromLocalFile(QFileInfo(out).isDir() ? out : QFileInfo(out).path()));
        };
    };
    if (formatNamed(request.format, &Format::exports).forTrainers && request.withVideo &&
        !request.out.isEmpty()) {
        jobs_.start(
            {.title = fill(Text::tr("Export to %1"), QFileInfo(request.out).fileName()),
             .arguments = QStringList{"export", document_.path(), "--format=" + request.format,
                                      "--out=" + request.out,
                                      "--max-height=" + QString::number(request.maxHeight)} +
                          request.selection.arguments(),
             .after = document_.whenSaved(),
             .then = offerFolder});
        return;
    }
    start(Text::tr("Exporting"), [=](Project& project, const Author&, const Progress& progress) {
        Message message{Message::Kind::Done, exportProject(project, request, progress).summary()};
        offerFolder(message);
        return message;
    });
}

void ProjectTasks::check(bool repair) {
    start(Text::tr("Checking the pairs"), [repair](Project& project, const Author& author,
                                                   const Progress& progress) {
        const CheckReport report =
            checkPairs(project, {}, repair ? std::optional(author) : std::nullopt, progress);
        Message message{report.problems.empty() ? Message::Kind::Done : Message::Kind::Notable,
                        report.summary()};
        for (const FoundProblem& problem :
             std::span(report.problems)
                 .first(std::min<std::size_t>(report.problems.size(), 1000))) {
            message.details.push_back(
                {problem.message,
                 {fill(QString("%1:%2 %3"), problem.video, problem.clip, problem.pair)}});
        }
        return message;
    });
}

void ProjectTasks::setSynonyms(const QString& text) {
    start(Text::tr("Changing the synonyms"),
          [text](Project& project, const Author& author, const Progress&) -> Message {
              changeVocabulary(project, author, text);
              return {Message::Kind::Done, Text::tr("The synonyms are set.")};
          });
}

void ProjectTasks::split(const Selection& selection, const SplitRules& rules) {
    start(Text::tr("Drawing splits"),
          [=](Project& project, const Author& author, const Progress& progress) {
              const SplitReport report = drawSplits(project, author, selection, rules, progress);
              return outcomeWith(report.summary, report.warnings);
          });
}

void ProjectTasks::assign(const Selection& selection, const Assignment& assignment) {
    start(Text::tr("Changing the videos"), [=](Project& project, const Author& author,
                                               const Progress& progress) {
        const SplitReport report = assignVideos(project, author, selection, assignment, progress);
        return outcomeWith(report.summary, report.warnings);
    });
}

void ProjectTasks::sample(const SampleRequest& request) {
    start(Text::tr("Sampling clips"),
          [request](Project& project, const Author& author, const Progress& progress) {
              const SampleReport report = sampleClips(project, author, request, progress);
              return outcomeWith(report.summary(), report.shortfalls());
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
