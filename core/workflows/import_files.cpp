#include "core/workflows/import_files.h"

#include "core/formats/registry.h"
#include "core/media/video_index.h"

#include <QCollator>
#include <QDirIterator>

namespace eagle {
namespace {

bool hasSuffix(const QString& path, const QStringList& suffixes) {
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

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
    for (const QString& path : filesUnder(folder, videoSuffixes() + labelSuffixes(), progress)) {
        progress.check();
        try {
            if (hasSuffix(path, videoSuffixes())) {
                found.videos << path;
            } else if (const QString format = recognise(path);
                       request.format.isEmpty() || request.format == format) {
                found.labels.emplace_back(path, format);
            }
        } catch (const Error& error) {
            notices.push_back({fill(Text::tr("Left out. %1"), error.notice().what), {path}});
        }
    }
    if (found.videos.size() + std::ssize(found.labels) == before) {
        throw Error(Text::tr("There are no videos or label files in this folder."), {folder});
    }
}

} // namespace

FoundFiles findFiles(const ImportRequest& request, std::vector<Notice>& notices,
                     const Progress& progress) {
    FoundFiles found;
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
                if (hasSuffix(path, labelSuffixes()) || !decodes(path)) {
                    throw;
                }
                found.videos << path;
            }
        }
    }
    found.videos.removeDuplicates();
    return found;
}

QStringList filesUnder(const QString& folder, const QStringList& suffixes,
                       const Progress& progress) {
    QStringList paths;
    for (QDirIterator files(folder, QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        progress.check();
        if (const QFileInfo info = files.nextFileInfo();
            info.isFile() && hasSuffix(info.fileName(), suffixes)) {
            paths << QDir::cleanPath(info.absoluteFilePath());
        }
    }
    return inNaturalOrder(paths);
}

QStringList inNaturalOrder(QStringList paths) {
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    std::sort(paths.begin(), paths.end(), collator);
    return paths;
}

} // namespace eagle
