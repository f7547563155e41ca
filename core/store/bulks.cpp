#include "core/store/bulks.h"

#include "core/store/query.h"

namespace eagle {

BulkId addBulk(Project& project, const QString& author, const QString& selection) {
    BulkId id;
    project.write(
        [&](SQLite::Database& database) {
            Query(database, "INSERT INTO bulks VALUES (NULL, ?, unixepoch(), ?)", author, selection)
                .run();
            id = {database.getLastInsertRowid()};
        },
        Project::Durability::WithNext);
    return id;
}

std::vector<Bulk> listBulks(const Project& project) {
    std::vector<Bulk> bulks;
    project.read([&](SQLite::Database& database) {
        for (Query row(database, "SELECT id, author, made, selection, taken, waiting, passed, "
                                 "failed FROM bulks JOIN (SELECT bulk, count(*) taken, sum(audit = "
                                 "1) waiting, sum(audit = 2) passed, sum(audit = 3) failed FROM "
                                 "pairs WHERE bulk != 0 GROUP BY bulk) ON id = bulk ORDER BY id");
             row.next();) {
            bulks.push_back({{row.number(0)},
                             row.text(1),
                             QDateTime::fromSecsSinceEpoch(row.number(2)),
                             row.text(3),
                             row.number(4),
                             row.number(5),
                             row.number(6),
                             row.number(7)});
        }
    });
    return bulks;
}

std::optional<ClipRef> clipToAudit(const Project& project) {
    std::optional<ClipRef> clip;
    project.read([&](SQLite::Database& database) {
        if (Query row(database, "SELECT video, clip FROM pairs INDEXED BY pairs_by_bulk WHERE bulk "
                                "!= 0 AND audit = 1 LIMIT 1");
            row.next()) {
            clip = {{row.number(0)}, row.integer(1)};
        }
    });
    return clip;
}

std::vector<std::pair<VideoId, PairId>> undrawnPairs(const Project& project, BulkId bulk) {
    std::vector<std::pair<VideoId, PairId>> pairs;
    project.read([&](SQLite::Database& database) {
        for (Query row(database,
                       "SELECT video, id FROM pairs WHERE bulk != 0 AND bulk = ? AND audit = 0",
                       bulk);
             row.next();) {
            pairs.emplace_back(VideoId{row.number(0)}, PairId{row.number(1)});
        }
    });
    return pairs;
}

} // namespace eagle
