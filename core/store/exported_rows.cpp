#include "core/store/exported_rows.h"

#include "core/store/encoding.h"
#include "core/store/query.h"

namespace eagle {

void rememberExport(Project& project, const QString& name, const RowsByVideo& rows) {
    const auto source = Id<void>::random();
    project.write(
        [&](SQLite::Database& database) {
            Query(database,
                  "REPLACE INTO exports VALUES (?, ?, (SELECT ifnull(max(number), 0) + 1 FROM "
                  "exports))",
                  source, name)
                .run();
            database.exec(
                "DELETE FROM exports WHERE source NOT IN (SELECT source FROM exports ORDER BY "
                "number DESC LIMIT 12);"
                "DELETE FROM exported_rows WHERE source NOT IN (SELECT source FROM exports)");
        },
        Project::Durability::WithNext);
    for (const auto& [video, digests] : rows) {
        project.write(
            [&, video = video, blob = toBlob(digests)](SQLite::Database& database) {
                Query(database,
                      "INSERT INTO exported_rows SELECT ?1, ?2, ifnull(max(step), 0), ?3 FROM "
                      "changesets "
                      "JOIN steps ON steps.id = step WHERE video = ?1 AND undone = 0",
                      video, source, blob)
                    .run();
            },
            Project::Durability::WithNext);
    }
}

std::int64_t sourceNamed(const Project& project, const QString& name) {
    std::int64_t source = 0;
    project.read([&](SQLite::Database& database) {
        source = queryNumber(database, "SELECT source FROM exports WHERE name = ?", name);
    });
    return source != 0 ? source : Id<void>::of(name).value;
}

void addExportedRows(ImportMemory& memory, const Project& project, VideoId video) {
    project.read([&](SQLite::Database& database) {
        for (Query row(database,
                       "SELECT source, rows FROM exported_rows JOIN steps ON id = step WHERE video "
                       "= ? AND undone = 0",
                       video);
             row.next();) {
            for (const RowDigest& said : rowsFromBlob(row.bytes(1))) {
                memory.try_emplace({said.scope, said.item, row.number(0)}, said.digest);
            }
        }
    });
}

} // namespace eagle
