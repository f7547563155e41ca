#include "core/workflows/relink.h"

#include "core/media/video_index.h"
#include "core/store/reading.h"
#include "core/workflows/editing.h"
#include "core/workflows/import_files.h"

#include <QDir>
#include <QFileInfo>

namespace eagle {
namespace {

/// A folder whose pictures are this many more or fewer than a video's frames is not read.
constexpr int strayPictures = 64;

/// Paths by fingerprint.
std::map<QString, QString> searchFor(const std::vector<FileEntry>& lost, const QFileInfo& place,
                                     const Progress& progress) {
    std::map<QString, QString> found;
    const auto considerFile = [&](const QString& path) {
        // A fingerprint ends with the size, which spares reading most files.
        const QString size = '-' + QString::number(QFileInfo(path).size());
        if (std::ranges::any_of(
                lost, [&](const FileEntry& file) { return file.fingerprint.endsWith(size); })) {
            found.try_emplace(fingerprintOf(path), path);
        }
    };
    std::vector<FrameFolder> folders;
    for (const FileEntry& file : lost) {
        if (auto folder = FrameFolder::of(file.path, file.fingerprint)) {
            folders.push_back(std::move(*folder));
        }
    }
    const auto considerFolder = [&](const FolderListing& listing) {
        QHash<QString, QString> read;
        for (FrameFolder& folder : folders) {
            folder.path = listing.path;
            if (std::abs(std::ssize(listing.pictures) - folder.series.count) < strayPictures &&
                folder.isThere(read)) {
                found.try_emplace(folder.fingerprint(), listing.path);
            }
        }
        for (const QString& path : inNaturalOrder(listing.files)) {
            progress.report(double(found.size()), double(lost.size()));
            if (hasSuffix(path, videoSuffixes())) {
                considerFile(path);
            }
        }
    };
    if (place.isFile()) {
        considerFile(QDir::cleanPath(place.absoluteFilePath()));
    }
    if (found.size() < lost.size()) {
        walkFolders(
            QDir::cleanPath(place.isDir() ? place.absoluteFilePath() : place.absolutePath()),
            considerFolder, progress);
    }
    return found;
}

} // namespace

QString RelinkReport::summary() const {
    if (relinked == 0) {
        return Text::tr("No video is missing.");
    }
    return fill(Text::tr("Video files relinked: %1. Still missing: %2."), relinked, missing.size());
}

RelinkReport relinkVideos(Project& project, const Author& author, const QString& place,
                          const Progress& progress) {
    const QFileInfo info(place);
    if (!info.exists()) {
        throw Error(Text::tr("There is no such file or folder."), {place});
    }
    std::vector<FileEntry> lost = listFiles(project);
    std::erase_if(lost, [&](const FileEntry& file) {
        progress.check();
        return hasContent(file.path, file.fingerprint);
    });
    if (lost.empty()) {
        return {};
    }

    std::map<QString, QString> found = searchFor(lost, info, progress);
    RelinkReport report;
    Step step(project, Text::tr("Relink videos"), author, Step::Size::Batches);
    for (const FileEntry& entry : lost) {
        if (!found.contains(entry.fingerprint)) {
            report.missing << entry.path;
            continue;
        }
        changeVideo(step, entry.video, [&](Labels& labels) {
            std::vector<VideoFile> files = labels.footage.files();
            for (VideoFile& file : files) {
                file.path =
                    file.fingerprint == entry.fingerprint ? found[entry.fingerprint] : file.path;
            }
            labels.footage = Footage(std::move(files));
        });
        ++report.relinked;
    }
    if (report.relinked == 0) {
        throw Error(fill(Text::tr("No missing video, such as %1, was found here."),
                         QFileInfo(lost.front().path).fileName()),
                    {place},
                    Text::tr("Videos are recognised by content. For a re-encoded copy, import it "
                             "under the video's id."));
    }
    step.finish();
    return report;
}

} // namespace eagle
