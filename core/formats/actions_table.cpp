#include "core/formats/plain_tables.h"
#include "core/formats/table_formats.h"

namespace eagle {
namespace {

struct ActionField {
    enum { Video, Start, End, Words, Id };
};
constexpr std::array actionsColumns{
    videoColumn, Column{"start|start_time|begin|from"}, Column{"end|end_time|stop|stop_time|to"},
    Column{"text|action|narration|description|label"}, Column{"id|action_id", Column::Optional}};

void readActions(const Table& table, LabelFile& file, const Progress& progress) {
    using Field = ActionField;
    table.read(actionsColumns, file, progress, [&](const Row& row) {
        file.actions.push_back({row.text(Field::Video), row.cell(Field::Id).value_or(""),
                                rangeIn(row, Field::Start, Field::End), row.text(Field::Words),
                                row.line()});
    });
}

} // namespace

const TableFormat actionsTable{"actions", actionsColumns, readActions};

TimeRange rangeIn(const Row& row, int startColumn, int endColumn) {
    const TimeRange range{row.time(startColumn), row.time(endColumn)};
    if (range.end < range.start) {
        throw Error(fill(Text::tr("The action ends (%1) before it starts (%2)."),
                         row.text(endColumn), row.text(startColumn)));
    }
    return range;
}

TableWriter startActionsTable(QIODevice& out, TableKind kind) {
    return {out, kind, {"video", "start", "end", "text", "id"}};
}

void writeRow(TableWriter& table, const ActionRow& row) {
    table.write({row.video, Cell::number(secondsText(row.range.start)),
                 Cell::number(secondsText(row.range.end)), row.text, row.id});
}

} // namespace eagle
