#include "core/domain/names.h"
#include "core/formats/plain_tables.h"
#include "core/formats/table_formats.h"

namespace eagle {
namespace {

struct ActionField {
    enum { Video, Start, End, Words, Id, Kind };
};
constexpr std::array actionsColumns{videoColumn,
                                    startColumn,
                                    endColumn,
                                    Column{"text|action|narration|description|label"},
                                    Column{"id|action_id", Column::Optional},
                                    Column{"kind", Column::Optional}};

void readActions(const Table& table, LabelFile& file, const Progress& progress) {
    using Field = ActionField;
    table.read(actionsColumns, file, progress, [&](const Row& row) {
        ActionRow action{row.text(Field::Video), row.cell(Field::Id).value_or(""),
                         rangeIn(row, Field::Start, Field::End), row.text(Field::Words),
                         row.line()};
        if (row.hasValue(Field::Kind)) {
            action.kind = row.word(Field::Kind, parseActionKind,
                                   "action, narration, activity, step, bystander");
        }
        file.actions.push_back(std::move(action));
    });
}

} // namespace

const TableFormat actionsTable{"actions", actionsColumns, readActions};

TimeRange rangeIn(const Row& row, int start, int end) {
    const TimeRange range{row.time(start), row.time(end)};
    if (range.end < range.start) {
        throw Error(fill(Text::tr("The action ends (%1) before it starts (%2)."), row.text(end),
                         row.text(start)));
    }
    return range;
}

TableWriter startActionsTable(QIODevice& out, TableKind kind, bool withKinds) {
    const QStringList names{"video", "start", "end", "text", "id"};
    return {out, kind, withKinds ? names + QStringList{"kind"} : names};
}

void writeRow(TableWriter& table, const ActionRow& row) {
    table.write({row.video, Cell::number(secondsText(row.range.start)),
                 Cell::number(secondsText(row.range.end)), row.text, row.id,
                 nameOf(row.kind.value_or(Action::Kind::Action))});
}

} // namespace eagle
