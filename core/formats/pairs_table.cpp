#include "core/domain/names.h"
#include "core/formats/plain_tables.h"
#include "core/formats/table_formats.h"

namespace eagle {
namespace {

struct PairField {
    enum { Video, Clip, Question, Answer, Id, Type, Status, Note, Reason, Stale };
};
constexpr std::array pairsColumns{videoColumn,
                                  Column{"clip|clip_index"},
                                  Column{"question|q"},
                                  Column{"answer|a"},
                                  Column{"id|qa|qa_id", Column::Optional},
                                  Column{"type", Column::Optional},
                                  Column{"status", Column::Optional},
                                  Column{"note|notes", Column::Optional},
                                  Column{"reason", Column::Optional},
                                  Column{"stale", Column::Optional}};

void readPairs(const Table& table, LabelFile& file, const Progress& progress) {
    using Field = PairField;
    table.read(pairsColumns, file, progress, [&](const Row& row) {
        PairRow pair{.video = row.text(Field::Video),
                     .clip = row.count(Field::Clip),
                     .question = row.text(Field::Question),
                     .answer = row.text(Field::Answer),
                     .id = row.cell(Field::Id).value_or(""),
                     .type = row.cell(Field::Type),
                     .note = row.cell(Field::Note),
                     .reason = row.cell(Field::Reason),
                     .line = row.line()};
        if (row.hasValue(Field::Status)) {
            pair.status = row.word(Field::Status, parsePairStatus, "pending, accepted, rejected");
        }
        if (row.hasValue(Field::Stale)) {
            pair.stale = row.flag(Field::Stale, false);
        }
        file.pairs.push_back(std::move(pair));
    });
}

} // namespace

const TableFormat pairsTable{"qa", pairsColumns, readPairs};

TableWriter startPairsTable(QIODevice& out, TableKind kind, bool extended) {
    const QStringList names{"video", "clip", "question", "answer", "id", "type", "status", "note"};
    return {out, kind, extended ? names + QStringList{"reason", "stale"} : names};
}

void writeRow(TableWriter& table, const PairRow& row) {
    table.write({row.video, Cell::number(row.clip), row.question, row.answer, row.id,
                 row.type.value_or(""), nameOf(row.status.value_or(PairStatus::Pending)),
                 row.note.value_or(""), row.reason.value_or(""),
                 Cell::number(row.stale.value_or(false))});
}

} // namespace eagle
