#include "core/store/step.h"

#include "core/platform/lock_file.h"
#include "core/store/descriptions.h"
#include "core/store/history.h"
#include "core/store/reading.h"
#include "core/store/row_writes.h"
#include "core/store/schema.h"

#include <QScopeGuard>

#include <sqlite3.h>
#include <thread>

namespace eagle {
namespace {

/// Leaves time for the changeset and the commit within the 50 ms that a window may be kept waiting.
constexpr auto batchTime = 20ms;

/// What `work` changes in the tables that undo covers.
QByteArray recorded(SQLite::Database& database, const std::function<void()>& work) {
    const auto check = [](int result) {
        if (result != SQLITE_OK) {
            throw SQLite::Exception(sqlite3_errstr(result), result);
        }
    };
    sqlite3_session* session = nullptr;
    check(sqlite3session_create(database.getHandle(), "main", &session));
    const auto deleteSession = qScopeGuard([&] { sqlite3session_delete(session); });
    for (const char* table : undoneTables) {
        check(sqlite3session_attach(session, table));
    }
    work();
    int size = 0;
    void* changes = nullptr;
    const auto freeChanges = qScopeGuard([&] { sqlite3_free(changes); });
    check(sqlite3session_changeset(session, &size, &changes));
    return {static_cast<const char*>(changes), size};
}

} // namespace

Step::Step(Project& project, QString name, Author author, Size size)
    : project_(project), name_(std::move(name)), author_(std::move(author)), size_(size) {}

Step::~Step() {
    if (!id_ || size_ != Size::Batches) {
        return;
    }
    try {
        if (!finished_) {
            abandonStep(project_, id_);
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next opening tries again.
    }
    project_.locks()->unlock(writeLock + id_.value);
}

void Step::close(SQLite::Database& database, StepId id) const {
    Query(database, "UPDATE steps SET finished = 1 WHERE id = ?", id).run();
    // A new step ends the chance to redo, but only for whoever made it, and from where.
    const std::string dropped = "FROM steps WHERE undone > 0 AND author = ? AND job >= ?";
    Query(database, "DELETE FROM changesets WHERE step IN (SELECT id " + dropped + ")",
          author_.name, author_.job)
        .run();
    Query(database, "DELETE " + dropped, author_.name, author_.job).run();
}

bool Step::commit(VideoId video, const std::function<bool(Statements&)>& work) {
    bool done = false;
    const auto started = std::chrono::steady_clock::now();
    StepId id = id_;
    auto releaseNewLock = qScopeGuard([&] {
        if (id != id_) {
            project_.locks()->unlock(writeLock + id.value);
        }
    });
    project_.write(
        [&](SQLite::Database& database) {
            Statements statements(database);
            const QByteArray changes = recorded(database, [&] { done = work(statements); });
            if (changes.isEmpty()) {
                return;
            }
            if (!id ||
                (size_ == Size::Results &&
                 !queryNumber(database, "SELECT 1 FROM steps WHERE id = ? AND undone = 0", id))) {
                statements.run("INSERT INTO steps VALUES (NULL, ?, ?, unixepoch(), ?, 0, 0)", name_,
                               author_.name, author_.job);
                id = {database.getLastInsertRowid()};
                // Held while this process lives, which tells others that the step is not abandoned.
                size_ == Size::Batches ? project_.locks()->lock(writeLock + id.value)
                                       : close(database, id);
            }
            statements.run("INSERT INTO changesets VALUES (NULL, ?, ?, ?)", id, video, changes);
            touchVideo(database, video);
            ++changesets_;
        },
        size_ == Size::Batches ? Project::Durability::WithNext : Project::Durability::Now);
    id_ = id;
    held_ += std::chrono::steady_clock::now() - started;
    if (size_ == Size::Batches && held_ >= batchTime / 2) {
        std::this_thread::sleep_for(200us); // The lock is not fair: let a waiting window take it.
        held_ = {};
    }
    return done;
}

bool Step::write(const Labels& before, Labels& after, const std::optional<Memory>& memory) {
    const VideoId video = after.video.id ? after.video.id : before.video.id;
    std::vector<RowWrite> writes = rowWrites(before, after, project_.folder());
    if (memory) {
        addRowWrites(writes, video, memory->before, memory->after);
    }
    std::int64_t revision = before.revision;
    for (auto next = writes.begin(); next != writes.end();) {
        const std::int64_t changesBefore = changesets_;
        const bool current = commit(video, [&](Statements& statements) {
            if (revisionOf(project_, video) != revision) {
                return false;
            }
            const auto deadline = std::chrono::steady_clock::now() + batchTime;
            do {
                (*next++)(statements);
            } while (next != writes.end() &&
                     (size_ == Size::Edit || std::chrono::steady_clock::now() < deadline));
            return true;
        });
        if (!current) {
            return false;
        }
        revision += changesets_ - changesBefore;
    }
    after.revision = revision;
    return true;
}

void Step::describe(const Descriptions& descriptions) {
    commit({}, [&](Statements& statements) {
        writeDescriptions(statements, descriptions);
        return true;
    });
}

void Step::setRules(const ClipRules& rules) {
    commit({}, [&](Statements& statements) {
        if (rules.length != loadRules(project_).length) {
            statements.run("DELETE FROM clip_states");
            statements.run("DELETE FROM sampled_clips");
        }
        statements.run(
            "REPLACE INTO settings VALUES ('clip_length', ?), ('sample_every', ?), ('context', ?)",
            rules.length, rules.sampleEvery, rules.context);
        return true;
    });
}

void Step::setVocabulary(const QString& text) {
    commit({}, [&](Statements& statements) {
        statements.run("REPLACE INTO settings VALUES ('vocabulary', ?)", text);
        return true;
    });
}

void Step::finish() {
    if (id_ && size_ == Size::Batches) {
        project_.write([&](SQLite::Database& database) { close(database, id_); });
    }
    finished_ = true;
}

void rememberFile(Project& project, const VideoFile& file) {
    project.write(
        [&](SQLite::Database& database) {
            Statements statements(database);
            writeFrameIndex(statements, file);
        },
        Project::Durability::WithNext);
}

} // namespace eagle
