#include "core/store/project.h"

#include "core/platform/lock_file.h"
#include "core/platform/system.h"
#include "core/store/history.h"
#include "core/store/query.h"
#include "core/store/schema.h"

#include <QScopeGuard>

#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>

namespace eagle {
namespace {

constexpr int busyMilliseconds = 30'000;

Error notAProject(const QString& path) {
    return Error(Text::tr("This is not an EAGLE project."), {path},
                 Text::tr("Choose a .eagle file, or import this one into a project."));
}

Error explained(const SQLite::Exception& failure, const QString& path) {
    switch (failure.getErrorCode()) {
    case SQLITE_NOTADB:
        return notAProject(path);
    case SQLITE_CORRUPT:
        return Error(Text::tr("The project file is damaged or cut short."), {path},
                     Text::tr("Go back to a copy of it."));
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return Error(Text::tr("The disk is full or failed, so this change was not saved. "
                              "Everything before it is safe."),
                     {path}, Text::tr("Free some space and try again."));
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return Error(Text::tr("The project cannot be opened for writing."), {path},
                     Text::tr("Keep it in a folder that you can write to."));
    default:
        return Error(fill(Text::tr("The project could not be read or changed: %1."),
                          QString(failure.what())),
                     {path});
    }
}

bool inWal(const SQLite::Database& database) {
    Query mode(database, "PRAGMA journal_mode");
    return mode.next() && mode.text(0) == u"wal";
}

/// Counting its memory makes SQLite take one lock for every allocation, on every thread. This has
/// to precede its first use.
[[maybe_unused]] const int memoryUncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

/// The version is read again, because another process may have been first.
void upgrade(SQLite::Database& database) {
    database.exec(upgradeSql(queryNumber(database, "PRAGMA user_version")));
}

} // namespace

void Project::create(const QString& path) {
    const QFileInfo info(path);
    info.dir().mkpath(".");
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly)) {
        throw info.exists()
            ? Error(Text::tr("There is a file of this name already."), {path},
                    Text::tr("Choose another name."))
            : Error(fill(Text::tr("The project cannot be created: %1."), file.errorString()),
                    {path});
    }
    file.close();
    try {
        SQLite::Database database(info.absoluteFilePath().toStdString(), SQLite::OPEN_READWRITE);
        database.exec("BEGIN; PRAGMA application_id = " + std::to_string(applicationId) + ";" +
                      upgradeSql(0) + "COMMIT");
    } catch (const SQLite::Exception& failure) {
        file.remove();
        throw explained(failure, path);
    }
}

Project::Project(const QString& path) : path_(QFileInfo(path).canonicalFilePath()) {
    if (!QFileInfo(path_).isFile()) {
        throw Error(Text::tr("There is no such project."), {path},
                    Text::tr("Check the name, or create it with “eagle new”."));
    }
    std::int64_t version = 0;
    try {
        database_ = std::make_unique<SQLite::Database>(
            path_.toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX, busyMilliseconds);
        // Until the file is known to be ours, closing it must not fold its log into it.
        sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
        sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
        if (queryNumber(*database_, "PRAGMA application_id") != applicationId) {
            throw notAProject(path_);
        }
        version = queryNumber(*database_, "PRAGMA user_version");
        if (version < 1) {
            throw notAProject(path_);
        }
        if (version > formatVersion) {
            throw Error(fill(Text::tr("A newer EAGLE Workbench wrote this project (format %1; this "
                                      "one reads up to %2)."),
                             version, formatVersion),
                        {path_}, Text::tr("Update to open it. It has not been changed."));
        }
        sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
        database_->exec(
            "PRAGMA foreign_keys = ON; PRAGMA cache_size = -32000; PRAGMA temp_store = MEMORY;"
            "PRAGMA journal_size_limit = 33554432");
    } catch (const SQLite::Exception& failure) {
        throw explained(failure, path_);
    }
    if (QFileInfo(path_).isWritable() && QFileInfo(folder().path()).isWritable()) {
        locks_ = std::make_unique<LockFile>(path_ + "-lock");
        mayUseWal_ = isPlainLocalFolder(folder().path());
        try {
            if (version < formatVersion) {
                write(upgrade);
            }
            undoAbandonedSteps(*this);
        } catch (const Error&) {
            viewCopy();
            undoAbandonedSteps(*this);
            locks_.reset();
            diskWasFull_ = true;
        }
    } else if (version < formatVersion) {
        viewCopy();
    }
}

void Project::viewCopy() {
    try {
        auto copy = std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE);
        SQLite::Backup(*copy, *database_).executeStep();
        upgrade(*copy);
        database_ = std::move(copy);
    } catch (const SQLite::Exception& failure) {
        throw explained(failure, path_);
    }
    mayUseWal_ = false;
}

Project::~Project() {
    if (!locks_) {
        return;
    }
    try {
        locks_->lock(writeLock);
        // Leaving WAL on the last close is what makes copying the one file enough.
        if (locks_->becomeOnlyUser() && dataVersion() != 0 && inWal(*database_)) {
            database_->setBusyTimeout(0);
            database_->exec("PRAGMA journal_mode = DELETE");
        }
    } catch (const std::exception& failure) {
        // Busy means that another connection has just opened it, and will do this in its turn.
        if (database_->getErrorCode() != SQLITE_BUSY) {
            qWarning("%s keeps its -wal file, which belongs with it: %s", qPrintable(path_),
                     failure.what());
        }
    }
    database_.reset();
}

std::int64_t Project::dataVersion() const {
    std::int64_t version = 0;
    read([&](SQLite::Database& database) {
        version = queryNumber(database, "PRAGMA data_version");
    });
    return version;
}

void Project::transact(const char* begin, const Work& work) const {
    const auto rollBack = qScopeGuard([&] { database_->tryExec("ROLLBACK"); });
    database_->exec(begin);
    work(*database_);
    database_->exec("COMMIT");
}

void Project::read(const Work& work) const {
    try {
        sqlite3_get_autocommit(database_->getHandle()) ? transact("BEGIN", work) : work(*database_);
    } catch (const SQLite::Exception& failure) {
        throw explained(failure, path_);
    }
}

void Project::write(const Work& work, Durability durability) {
    if (!locks_) {
        throw diskWasFull_
            ? Error(Text::tr(
                        "The disk was full when the project was opened, so it cannot be changed."),
                    {path_}, Text::tr("Free some space and open it again."))
            : explained(SQLite::Exception("", SQLITE_READONLY), path_);
    }
    locks_->lock(writeLock);
    const auto unlock = qScopeGuard([&] { locks_->unlock(writeLock); });
    try {
        // Not on opening: a command that only reads, or fails early, leaves every byte as it was.
        if (mayUseWal_ && !inWal(*database_)) {
            database_->exec("PRAGMA journal_mode = WAL");
        }
        database_->exec(durability == Durability::WithNext && mayUseWal_
                            ? "PRAGMA synchronous = NORMAL"
                            : "PRAGMA synchronous = FULL");
        transact("BEGIN IMMEDIATE", work);
    } catch (const SQLite::Exception& failure) {
        throw explained(failure, path_);
    }
}

} // namespace eagle
