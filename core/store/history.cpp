#include "core/store/history.h"

#include "core/platform/lock_file.h"
#include "core/store/query.h"

#include <QScopeGuard>

#include <sqlite3.h>
#include <unordered_set>

namespace eagle {
namespace {

class Conflict : public Error {
public:
    using Error::Error;
};

template <typename... Values>
std::vector<StepRecord> stepsWhere(const Project& project, const std::string& condition,
                                   const Values&... values) {
    std::vector<StepRecord> steps;
    project.read([&](SQLite::Database& database) {
        for (Query row(database,
                       "SELECT id, name, author, made, job, undone FROM steps WHERE " + condition,
                       values...);
             row.next();) {
            steps.push_back({{row.number(0)},
                             row.text(1),
                             row.text(2),
                             QDateTime::fromSecsSinceEpoch(row.number(3)),
                             row.number(4) != 0,
                             row.number(5) != 0});
        }
    });
    return steps;
}

std::optional<StepRecord> firstOf(const std::vector<StepRecord>& steps) {
    return steps.empty() ? std::nullopt : std::optional(steps.front());
}

/// Digests of the table and primary key of each row that the step changes.
std::unordered_set<std::int64_t> rowsOf(SQLite::Database& database, StepId step) {
    std::unordered_set<std::int64_t> rows;
    for (Query query(database, "SELECT changes FROM changesets WHERE step = ?", step);
         query.next();) {
        QByteArray changes = query.bytes(0);
        sqlite3_changeset_iter* change = nullptr;
        sqlite3changeset_start(&change, static_cast<int>(changes.size()), changes.data());
        const auto finalise = qScopeGuard([&] { sqlite3changeset_finalize(change); });
        while (change && sqlite3changeset_next(change) == SQLITE_ROW) {
            const char* table = nullptr;
            unsigned char* isKey = nullptr;
            int columns = 0;
            int operation = 0;
            sqlite3changeset_op(change, &table, &columns, &operation, nullptr);
            sqlite3changeset_pk(change, &isKey, nullptr);
            Digest row;
            row << QString(table);
            for (int column = 0; column < columns; ++column) {
                sqlite3_value* value = nullptr;
                (operation == SQLITE_INSERT ? sqlite3changeset_new
                                            : sqlite3changeset_old)(change, column, &value);
                if (isKey[column] && value) {
                    row << QString(reinterpret_cast<const char*>(sqlite3_value_text(value)));
                }
            }
            rows.insert(row.value());
        }
    }
    return rows;
}

void replay(Project& project, SQLite::Database& database, StepId step, bool backward) {
    const std::vector<StepRecord> later =
        stepsWhere(project,
                   "id > ?1 AND undone = 0 AND EXISTS (SELECT 1 FROM changesets theirs WHERE step "
                   "= steps.id AND (video = 0 OR EXISTS "
                   "(SELECT 1 FROM changesets WHERE step = ?1 AND video IN (0, theirs.video)))) "
                   "ORDER BY id DESC",
                   step);
    const auto refusal = [&](const StepRecord* other) {
        const QString name = stepsWhere(project, "id = ?", step).front().name;
        if (!other) {
            return Conflict(fill(Text::tr("“%1” no longer fits the project."), name), {},
                            Text::tr("Redo the steps before it first."));
        }
        return Conflict(
            fill(backward
                     ? Text::tr(
                           "“%1” cannot be undone, because the later step “%2” by %3 builds on it.")
                     : Text::tr("“%1” cannot be redone, because the later step “%2” by %3 has "
                                "changed the same thing."),
                 name, other->name, other->author),
            {}, Text::tr("Undo that step first."));
    };
    // A changeset notices only a clash in the same column, but undoing a rewording after somebody
    // has accepted the new words would be as wrong.
    if (!later.empty()) {
        const auto ours = rowsOf(database, step);
        for (const StepRecord& other : later) {
            if (std::ranges::any_of(rowsOf(database, other.id),
                                    [&](std::int64_t row) { return ours.contains(row); })) {
                throw refusal(&other);
            }
        }
    }
    std::vector<std::pair<std::int64_t, VideoId>> parts;
    for (Query query(database,
                     std::string("SELECT id, video FROM changesets WHERE step = ? ORDER BY id ") +
                         (backward ? "DESC" : "ASC"),
                     step);
         query.next();) {
        parts.emplace_back(query.number(0), VideoId{query.number(1)});
    }
    for (const auto& [id, video] : parts) {
        QByteArray changes;
        if (Query query(database, "SELECT changes FROM changesets WHERE id = ?", id);
            query.next()) {
            changes = query.bytes(0);
        }
        const auto abort = [](void*, int, sqlite3_changeset_iter*) {
            return SQLITE_CHANGESET_ABORT;
        };
        const int result = sqlite3changeset_apply_v2(
            database.getHandle(), static_cast<int>(changes.size()), changes.data(), nullptr, abort,
            nullptr, nullptr, nullptr, backward ? SQLITE_CHANGESETAPPLY_INVERT : 0);
        if (result == SQLITE_ABORT || result == SQLITE_CONSTRAINT) {
            throw refusal(later.empty() ? nullptr : &later.front());
        }
        if (result != SQLITE_OK) {
            throw SQLite::Exception(sqlite3_errstr(result), result);
        }
        touchVideo(database, video);
    }
}

void turnStep(Project& project, StepId step, bool undo) {
    project.write([&](SQLite::Database& database) {
        if (stepsWhere(project, "id = ? AND finished AND (undone = 0) = ?", step, undo).empty()) {
            throw Error(undo ? Text::tr("There is no such step to undo.")
                             : Text::tr("There is no such step to redo."));
        }
        replay(project, database, step, undo);
        Query(database,
              "UPDATE steps SET undone = ? * (SELECT ifnull(max(undone), 0) + 1 FROM steps WHERE "
              "undone > 0) WHERE id = ?",
              undo, step)
            .run();
    });
}

} // namespace

std::vector<StepRecord> history(const Project& project, int limit) {
    return stepsWhere(project, "finished ORDER BY id DESC LIMIT ?", limit);
}

std::optional<StepRecord> nextToUndo(const Project& project,
                                     const std::optional<QString>& editsOf) {
    return firstOf(stepsWhere(project,
                              "finished AND undone = 0 AND (?1 IS NULL OR (author = ?1 AND NOT "
                              "job)) ORDER BY id DESC LIMIT 1",
                              editsOf));
}

std::optional<StepRecord> nextToRedo(const Project& project,
                                     const std::optional<QString>& editsOf) {
    return firstOf(stepsWhere(
        project,
        "undone > 0 AND (?1 IS NULL OR (author = ?1 AND NOT job)) ORDER BY undone DESC LIMIT 1",
        editsOf));
}

void undoStep(Project& project, StepId step) {
    turnStep(project, step, true);
}

void redoStep(Project& project, StepId step) {
    turnStep(project, step, false);
}

void abandonStep(Project& project, StepId step) {
    try {
        project.write([&](SQLite::Database& database) {
            if (!stepsWhere(project, "id = ? AND NOT finished", step).empty()) {
                replay(project, database, step, true);
                Query(database, "DELETE FROM changesets WHERE step = ?", step).run();
                Query(database, "DELETE FROM steps WHERE id = ?", step).run();
            }
        });
    } catch (const Conflict&) {
        project.write([&](SQLite::Database& database) {
            Query(database, "UPDATE steps SET finished = 1, name = name || ? WHERE id = ?",
                  Text::tr(" (unfinished)"), step)
                .run();
        });
    }
}

bool undoAbandonedSteps(Project& project) {
    bool any = false;
    for (const StepRecord& step : stepsWhere(project, "NOT finished ORDER BY id DESC")) {
        if (project.locks()->tryLock(writeLock + step.id.value)) {
            const auto unlock =
                qScopeGuard([&] { project.locks()->unlock(writeLock + step.id.value); });
            abandonStep(project, step.id);
            any = true;
        }
    }
    return any;
}

void touchVideo(SQLite::Database& database, VideoId video) {
    if (video) {
        Query(database,
              "INSERT INTO revisions VALUES (?, 1, NULL) ON CONFLICT DO UPDATE SET revision = "
              "revision + 1",
              video)
            .run();
    } else {
        database.exec("UPDATE revisions SET revision = revision + 1");
    }
}

} // namespace eagle
