#pragma once

// Writing the plain tables. They are read through the registry.

#include "core/formats/label_file.h"
#include "core/formats/table_writer.h"

namespace eagle {

/// `offset`, `participant`, `place` and `task` are each written only if a row has one.
void writeVideosTable(QIODevice& out, TableKind kind, std::span<const VideoRow> rows);

TableWriter startActionsTable(QIODevice& out, TableKind kind, bool withKinds = false);
void writeRow(TableWriter& table, const ActionRow& row);

TableWriter startStepsTable(QIODevice& out, TableKind kind);
void writeStep(TableWriter& table, const ActionRow& row, const QString& task);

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
