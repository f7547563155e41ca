#pragma once

// The difference between two states of a video, as rows to write. Internal to core/store.

#include "core/domain/labels.h"
#include "core/store/imported_row.h"
#include "core/store/query.h"

#include <QDir>

namespace eagle {

/// Prepares each statement once.
class Statements {
public:
    explicit Statements(SQLite::Database& database) : database_(database) {}

    template <typename... Values>
    void run(const char* sql, const Values&... values) {
        prepared_.try_emplace(sql, database_, sql).first->second.bind(values...).run();
    }

private:
    SQLite::Database& database_;
    std::map<const char*, Query> prepared_;
};

using RowWrite = std::function<void(Statements&)>;

/// In an order in which every prefix is consistent, so that they can be committed in batches. They
/// refer into `before` and `after`. `folder` is the project's.
std::vector<RowWrite> rowWrites(const Labels& before, const Labels& after, const QDir& folder);
void addRowWrites(std::vector<RowWrite>& writes, VideoId video, const ImportMemory& before,
                  const ImportMemory& after);

void writeFrameIndex(Statements& statements, const VideoFile& file);

} // namespace eagle
