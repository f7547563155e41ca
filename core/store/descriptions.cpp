#include "core/store/descriptions.h"

#include "core/store/encoding.h"
#include "core/store/row_writes.h"

namespace eagle {

Descriptions loadDescriptions(const Project& project) {
    Descriptions all;
    project.read([&](SQLite::Database& database) {
        for (Query row(database, "SELECT name, duration, source, split, participant, place, "
                                 "redacted FROM video_info");
             row.next();) {
            all.videos[row.text(0)] = {row.time(1), row.text(2), row.choice(3, Split::Test),
                                       row.text(4), row.text(5), rangesFromBlob(row.bytes(6))};
        }
        for (Query row(database, "SELECT name, video, start FROM video_parts"); row.next();) {
            all.parts[row.text(0)] = {row.text(1), row.time(2)};
        }
        all.recipes = loadRecipes(project);
    });
    return all;
}

Recipes loadRecipes(const Project& project) {
    Recipes recipes;
    project.read([&](SQLite::Database& database) {
        for (Query row(database, "SELECT task, steps FROM recipes"); row.next();) {
            recipes[row.text(0)] = row.text(1).split('\n', Qt::SkipEmptyParts);
        }
    });
    return recipes;
}

void writeDescriptions(Statements& statements, const Descriptions& descriptions) {
    for (const auto& [name, info] : descriptions.videos) {
        statements.run("REPLACE INTO video_info VALUES (?, ?, ?, ?, ?, ?, ?)", name, info.duration,
                       info.source, info.split, info.participant, info.place,
                       toBlob(info.redacted));
    }
    for (const auto& [name, part] : descriptions.parts) {
        statements.run("REPLACE INTO video_parts VALUES (?, ?, ?)", name, part.video, part.offset);
    }
    for (const auto& [task, steps] : descriptions.recipes) {
        statements.run("REPLACE INTO recipes VALUES (?, ?)", task, steps.join('\n'));
    }
}

} // namespace eagle
