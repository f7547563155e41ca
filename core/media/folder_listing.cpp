#include "core/media/folder_listing.h"

#include "core/media/picture_file.h"

#include <QDir>
#include <QFileInfo>

#include <dirent.h>
#include <memory>

namespace eagle {

FolderListing listFolder(const QString& folder, const Progress& progress) {
    FolderListing listing{folder};
    // Qt's and the standard library's iterators take several times as long over each name.
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(opendir(QFile::encodeName(folder)), closedir);
    while (const dirent* entry = entries ? readdir(entries.get()) : nullptr) {
        progress.check();
        if (entry->d_name[0] == '.') {
            continue;
        }
        if (entry->d_type != DT_DIR && isPictureName(entry->d_name)) {
            listing.pictures.emplace_back(entry->d_name);
            continue;
        }
        const QString path = QDir(folder).filePath(QFile::decodeName(entry->d_name));
        const QFileInfo info(path);
        if (entry->d_type == DT_REG || (entry->d_type != DT_DIR && info.isFile())) {
            listing.files << path;
        } else if (entry->d_type == DT_DIR || (info.isDir() && !info.isSymLink())) {
            listing.folders << path;
        }
    }
    return listing;
}

} // namespace eagle
