#pragma once

// Writing the plain tables. They are read through the registry.

#include "core/formats/label_file.h"
#include "core/formats/table_writer.h"

namespace eagle {

/// The `offset` column is written only if a file has one.
void writeVideosTable(QIODevice& out, TableKind kind, std::span<const VideoRow> rows);

TableWriter startActionsTable(QIODevice& out, TableKind kind);
void writeRow(TableWriter& table, const ActionRow& row);

TableWriter startTracksTable(QIODevice& out, TableKind kind);
void writeRows(TableWriter& table, const TrackRows& track);

/// `extended` adds the `reason` and `stale` columns.
TableWriter startPairsTable(QIODevice& out, TableKind kind, bool extended);
void writeRow(TableWriter& table, const PairRow& row);

struct AnswerRow {
    QString pair;
    QString model;
    QString answer;
    bool stale = false;
};
/// The `stale` column is written only if an answer is.
void writeAnswersTable(QIODevice& out, TableKind kind, std::span<const AnswerRow> rows);

} // namespace eagle
