#pragma once

#include <QDir>
#include <QString>

#include <functional>
#include <memory>

namespace SQLite {
class Database;
}

namespace eagle {

class LockFile;

/// One connection to a project file. Use it on one thread at a time; other threads and processes
/// open their own. Failures are Errors that name the file.
class Project {
public:
    /// Never over an existing file.
    static void create(const QString& path);

    /// Refuses, untouched, a file that is no project or is a newer version's. Upgrades an older
    /// one, and undoes what a killed import left half done.
    explicit Project(const QString& path);
    ~Project();
    Q_DISABLE_COPY_MOVE(Project)

    const QString& path() const { return path_; }
    QDir folder() const { return QFileInfo(path_).dir(); }
    /// Changes when another connection has committed.
    std::int64_t dataVersion() const;

    // The rest is for core/store.

    enum class Durability {
        Now,     ///< On the disk when `write` returns.
        WithNext ///< Safe against a crash of the program; against a power cut, with the next
                 ///< commit.
    };
    using Work = std::function<void(SQLite::Database&)>;

    /// Runs `work` on one consistent state of the project. May be nested.
    void read(const Work& work) const;
    /// Runs `work` as one transaction, under the lock that covers every write to this project.
    void write(const Work& work, Durability durability = Durability::Now);
    /// Null for a project that cannot be written.
    const LockFile* locks() const { return locks_.get(); }

private:
    /// Where not even an upgrade or the undoing of a half-done import can be written, the project
    /// is
    /// shown from a copy in memory.
    void viewCopy();
    void transact(const char* begin, const Work& work) const;

    QString path_;
    std::unique_ptr<LockFile> locks_;
    std::unique_ptr<SQLite::Database> database_;
    bool mayUseWal_ = false;
    bool diskWasFull_ = false;
};

/// Lock numbers: the write lock, then one for each step that is being written.
constexpr std::int64_t writeLock = 1;

} // namespace eagle
