#include "core/platform/staged_output.h"

#include "core/domain/error.h"
#include "core/domain/id.h"

#include <QDir>
#include <QDirIterator>
#include <QSaveFile>
#include <QStandardPaths>

#include <cstdio>
#include <fcntl.h>
#include <unistd.h>

namespace eagle {
namespace {

Error writeFailure(const QString& cause, const QString& path) {
    return Error(
        fill(Text::tr("It could not be written: %1."), cause), {path},
        Text::tr("Check that the disk has room and that you may write there, then try again."));
}

bool moveFolder(const QString& from, const QString& to, unsigned flags = 0) {
    return renameat2(AT_FDCWD, QFile::encodeName(from), AT_FDCWD, QFile::encodeName(to), flags) ==
           0;
}

} // namespace

void writeWhole(const QString& path, const std::function<void(QIODevice&)>& write) {
    QFileInfo(path).dir().mkpath(".");
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
    }
    // Qt 6.4's commit does not notice a failure to write the last buffer.
    if (!file.isOpen() || file.error() != QFile::NoError || !file.flush() || !file.commit()) {
        // Later writes clear QSaveFile's words for an earlier failure.
        throw writeFailure(qt_error_string(), path);
    }
}

StagedFolder::StagedFolder(const QString& destination)
    : destination_(QDir::cleanPath(QFileInfo(destination).absoluteFilePath())) {
    const QFileInfo place(destination_);
    staging_ = place.dir().filePath('.' + place.fileName() + ".unfinished");
    const QDir cache(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                     "/eagle/unfinished");
    parked_ = cache.filePath(visibleName('e', Id<void>::of(destination_)));
    place.dir().mkpath(".");
    moveFolder(parked_, staging_);
    // Only the latest unfinished export is kept, so that the cache does not grow.
    QDir(cache).removeRecursively();
    if (!QDir().mkpath(staging_)) {
        throw writeFailure(qt_error_string(), destination_);
    }
}

StagedFolder::~StagedFolder() {
    if (committed_ || !QFileInfo(parked_).dir().mkpath(".") || !moveFolder(staging_, parked_)) {
        QDir(staging_).removeRecursively();
    }
}

QString StagedFolder::path(const QString& name) const {
    return QDir(staging_).filePath(name);
}

void StagedFolder::commit() {
    for (QDirIterator files(staging_, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        QFile file(files.next());
        if (!file.open(QIODevice::ReadOnly) || fsync(file.handle()) != 0) {
            throw writeFailure(qt_error_string(), destination_);
        }
    }
    if (!moveFolder(staging_, destination_) &&
        !moveFolder(staging_, destination_, RENAME_EXCHANGE)) {
        // Network file systems cannot exchange two names.
        const QString old = staging_ + ".old";
        if (!moveFolder(destination_, old) || !moveFolder(staging_, destination_)) {
            const QString cause = qt_error_string();
            moveFolder(old, destination_);
            throw writeFailure(cause, destination_);
        }
        QDir(old).removeRecursively();
    }
    committed_ = true;
}

} // namespace eagle
