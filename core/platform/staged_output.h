#pragma once

// Output that appears whole or not at all.

#include <QStringList>

#include <functional>

class QIODevice;

namespace eagle {

/// Writes a file under another name, flushes it to the disk, and only then puts it at `path`.
/// Whatever `write` throws leaves `path` as it was.
void writeWhole(const QString& path, const std::function<void(QIODevice&)>& write);

/// A folder that is built under a hidden name beside its place. If it is never committed, what it
/// holds moves to the user's cache, and the next StagedFolder for the same place starts with it.
class StagedFolder {
public:
    explicit StagedFolder(const QString& destination);
    ~StagedFolder();
    Q_DISABLE_COPY_MOVE(StagedFolder)

    QString path(const QString& name = {}) const;
    /// Flushes it to the disk and puts it in place of whatever folder is there, in one step.
    void commit();

private:
    QString destination_;
    QString staging_;
    QString parked_;
    bool committed_ = false;
};

} // namespace eagle
