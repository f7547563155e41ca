#include "core/formats/plain_tables.h"

namespace eagle {

void writeAnswersTable(QIODevice& out, TableKind kind, std::span<const AnswerRow> rows) {
    QStringList columns{"qa", "model", "answer"};
    if (std::ranges::any_of(rows, &AnswerRow::stale)) {
        columns << "stale";
    }
    TableWriter table(out, kind, columns);
    for (const AnswerRow& row : rows) {
        table.write({row.pair, row.model, row.answer, Cell::number(row.stale)});
    }
}

} // namespace eagle
