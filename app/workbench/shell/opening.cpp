// MainWindow's part in opening projects and taking in files.

#include "app/workbench/review/review_page.h"
#include "app/workbench/shell/dialogs.h"
#include "app/workbench/shell/main_window.h"
#include "core/media/picture_series.h"
#include "core/media/video_index.h"
#include "core/platform/system.h"
#include "core/workflows/demo.h"
#include "core/workflows/frame_folders.h"

#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QSettings>

namespace eagle {
namespace {

QStringList localFilesIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

bool looksLikeFootage(const QString& path) {
    return videoSuffixes().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) ||
           holdsManyPictures(path);
}

} // namespace

QDir MainWindow::defaultFolder() {
    return QDir::home().filePath("eagle-projects");
}

bool MainWindow::openProject(const QString& path) {
    if (document_ && document_->path() == QFileInfo(path).canonicalFilePath()) {
        return true;
    }
    try {
        if (tasks_->busy()) {
            throw Error(tr("A task is still running."), {},
                        tr("Wait for it, or cancel it, before you open another project."));
        }
        setDocument(std::make_unique<Document>(path));
    } catch (const Error& error) {
        tell({Message::Kind::Failure, error.text()});
        return false;
    }
    QSettings().setValue("lastProject", document_->path());
    return true;
}

void MainWindow::openPaths(const QStringList& paths) {
    QStringList rest = paths;
    const auto project = std::ranges::find_if(
        paths, [](const QString& path) { return path.endsWith(".eagle", Qt::CaseInsensitive); });
    if (project != paths.end()) {
        rest.removeOne(*project);
    }
    if ((project == paths.end() || openProject(*project)) && !rest.empty()) {
        importPaths(rest, false);
    }
}

void MainWindow::importPaths(const QStringList& paths, bool askFirst) {
    if (const auto absent = std::ranges::find_if_not(
            paths, [](const QString& path) { return QFileInfo::exists(path); });
        absent != paths.end()) {
        tell({Message::Kind::Failure,
              Error(tr("There is no such file or folder."), {*absent}).text()});
        return;
    }
    if (!document_) {
        const QString path = defaultFolder().filePath(
            QFileInfo(QDir(paths.front()).absolutePath()).completeBaseName() + ".eagle");
        try {
            if (!QFileInfo::exists(path)) {
                Project::create(path);
            }
        } catch (const Error& error) {
            tell({Message::Kind::Failure, error.text()});
            return;
        }
        if (!openProject(path)) {
            return;
        }
        tell({Message::Kind::Passing, fill(tr("Your work is saved as you go, in %1"), path)});
    }
    ImportRequest request{inNaturalOrder(paths)};
    // One video, dropped on labels that wait for footage under another name, is probably theirs.
    const auto& videos = document_->overview().videos;
    const QFileInfo first(paths.front());
    const bool known =
        std::ranges::count(videos,
                           first.isDir() ? videoNameOf(QDir(paths.front()).absolutePath())
                                         : first.completeBaseName(),
                           [](const VideoEntry& entry) { return entry.video.name; }) > 0;
    if (paths.size() == 1 && looksLikeFootage(paths.front()) && !known &&
        state_->labels().footage.empty()) {
        request.video = state_->labels().video.name;
    }
    const auto start = [this](const ImportRequest& confirmed) {
        projectTasks_->import(confirmed, this,
                              [this](VideoId video) { review_->showVideo(video); });
    };
    if (!request.video.isEmpty() || (askFirst && std::ranges::any_of(paths, looksLikeFootage))) {
        askImportOptions(this, *state_, request, start);
    } else {
        start(request);
    }
}

void MainWindow::openDemo() {
    const QString path = defaultFolder().filePath("demo.eagle");
    if (QFileInfo::exists(path)) {
        openProject(path);
        return;
    }
    tell({Message::Kind::Notable, tr("Drawing the demo kitchen. This takes a few seconds, once.")});
    tasks_->start(tr("Drawing the demo kitchen"), [this, path](const Progress& progress) {
        Message message{Message::Kind::Notable,
                        tr("This is the demo. Space plays it, and F1 lists the keys. Some of its "
                           "tracks are wrong on purpose.")};
        for (const PlantedFault& fault : createDemo(path, {userName()}, {}, progress)) {
            message.details.push_back({hintFor(fault)});
        }
        return [this, path, message] {
            later([this, path, message] {
                if (openProject(path)) {
                    tell(message);
                }
            });
        };
    });
}

void MainWindow::chooseRelinkFolder() {
    const QString folder = QFileDialog::getExistingDirectory(
        this, tr("The folder that holds the videos now"), QFileInfo(document_->path()).path());
    if (!folder.isEmpty()) {
        projectTasks_->relink(folder);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFilesIn(*event->mimeData()).empty()) {
        event->setDropAction(Qt::CopyAction); // After a move, the file manager would delete them.
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    later([this, paths = localFilesIn(*event->mimeData())] { openPaths(paths); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace eagle
