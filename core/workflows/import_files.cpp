#include "core/workflows/import_files.h"

#include "core/formats/registry.h"
#include "core/media/video_index.h"
#include "core/workflows/frame_folders.h"

#include <QCollator>
#include <QDir>
#include <QFileInfo>

namespace eagle {
namespace {

bool decodes(const QString& path) {
    try {
        return indexVideo(path).frames.count() > 0;
    } catch (const Error&) {
        return false;
    }
}

void addFolder(FoundFiles& found, const QString& folder, const ImportRequest& request,
               std::vector<Notice>& notices, const Progress& progress) {
    const auto before = found.videos.size() + std::ssize(found.labels);
    if (isOpticalFlow(folder)) {
        throw Error(Text::tr("This is optical flow, not footage."), {folder},
                    Text::tr("Import the video's folder in rgb_frames."));
    }
    const QStringList suffixes = videoSuffixes() + labelSuffixes() + recipeSuffixes();
    QStringList paths;
    using Met = FoundFrames::Met;
    const Met named = request.paths.size() == 1 ? Met::Alone : Met::Named;
    const auto gather = [&](const FolderListing& listing) {
        if (found.frames.consider(listing, listing.path == folder ? named : Met::Passing)) {
            paths << listing.path;
        }
        std::ranges::copy_if(listing.files, std::back_inserter(paths),
                             [&](const QString& path) { return hasSuffix(path, suffixes); });
    };
    walkFolders(folder, gather, progress);
    for (const QString& path : inNaturalOrder(paths)) {
        progress.check();
        const bool mayBeProse = hasSuffix(path, recipeSuffixes());
        try {
            if (found.frames.find(path) || hasSuffix(path, videoSuffixes())) {
                found.videos << path;
            } else if (const QString format = recognise(path);
                       (request.format.isEmpty() || request.format == format) &&
                       (!mayBeProse || format == recipeFormat)) {
                found.labels.emplace_back(path, format);
            }
        } catch (const Error& error) {
            // Ego4D's downloader leaves a list of its downloads in each folder.
            if (!mayBeProse && QFileInfo(path).fileName() != u"manifest.csv") {
                notices.push_back({fill(Text::tr("Left out. %1"), error.notice().what), {path}});
            }
        }
    }
    if (found.videos.size() + std::ssize(found.labels) == before) {
        found.frames.throwRefusalUnder(folder);
        throw Error(Text::tr("There are no videos or label files in this folder."), {folder});
    }
}

} // namespace

FoundFiles findFiles(const Project& project, const ImportRequest& request,
                     std::vector<Notice>& notices, const Progress& progress) {
    FoundFiles found{{listFiles(project), request.fps}};
    for (const QString& given : request.paths) {
        const QFileInfo info(given);
        const QString path = QDir::cleanPath(info.absoluteFilePath());
        if (info.isDir()) {
            addFolder(found, path, request, notices, progress);
        } else if (!info.isFile()) {
            throw Error(Text::tr("There is no such file or folder."), {given});
        } else if (hasSuffix(path, {"eagle", "eagle-wal", "eagle-shm", "eagle-lock"})) {
            // Even opening and closing it here would release SQLite's locks on it.
            throw Error(Text::tr("This is a project, which cannot be imported."), {given},
                        Text::tr("Open it instead."));
        } else if (hasSuffix(path, videoSuffixes())) {
            found.videos << path;
        } else {
            try {
                found.labels.emplace_back(path, request.format.isEmpty() ? recognise(path)
                                                                         : request.format);
            } catch (const Error&) {
                if (hasSuffix(path, labelSuffixes() + recipeSuffixes()) || !decodes(path)) {
                    throw;
                }
                found.videos << path;
            }
        }
    }
    found.videos.removeDuplicates();
    return found;
}

void walkFolders(const QString& tree, const std::function<void(const FolderListing&)>& visit,
                 const Progress& progress) {
    FolderListing listing = listFolder(tree, progress);
    visit(listing);
    listing.pictures = {};
    for (const QString& folder : inNaturalOrder(listing.folders)) {
        if (!isOpticalFlow(folder)) {
            walkFolders(folder, visit, progress);
        }
    }
}

bool hasSuffix(const QString& path, const QStringList& suffixes) {
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

QStringList inNaturalOrder(QStringList paths) {
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    std::sort(paths.begin(), paths.end(), collator);
    return paths;
}

} // namespace eagle
