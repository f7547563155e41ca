#include "core/domain/names.h"
#include "core/formats/plain_tables.h"
#include "core/formats/table_formats.h"

#include <QDir>

namespace eagle {
namespace {

struct VideoField {
    enum { Video, Duration, Source, Split, Path, Offset, Participant, Place, Task };
};
constexpr std::array videosColumns{
    videoColumn,
    Column{"duration|length"},
    Column{"source|dataset", Column::Optional},
    Column{"split", Column::Optional},
    Column{"path|file", Column::Optional},
    Column{"offset", Column::Optional},
    Column{"participant|participant_id|person|person_id", Column::Optional},
    Column{"place|location|environment|lab", Column::Optional},
    Column{"task|recipe", Column::Optional}};

void readVideos(const Table& table, LabelFile& file, const Progress& progress) {
    using Field = VideoField;
    const QDir folder = QFileInfo(file.path).absoluteDir();
    table.read(videosColumns, file, progress, [&](const Row& row) {
        VideoRow video{.video = row.text(Field::Video),
                       .source = row.cell(Field::Source),
                       .participant = row.cell(Field::Participant),
                       .place = row.cell(Field::Place),
                       .task = row.cell(Field::Task),
                       .line = row.line()};
        for (std::optional<QString>* name : {&video.participant, &video.place, &video.task}) {
            *name = *name ? std::optional((*name)->simplified()) : std::nullopt;
        }
        if (row.hasValue(Field::Duration)) {
            video.duration = row.time(Field::Duration);
        }
        if (row.hasValue(Field::Split)) {
            video.split = row.word(Field::Split, parseSplit, "train, validation, test");
        }
        if (row.hasValue(Field::Path)) {
            video.path = QDir::cleanPath(
                folder.absoluteFilePath(row.text(Field::Path).replace(u'\\', u'/')));
            video.offset = row.hasValue(Field::Offset) ? row.time(Field::Offset) : 0s;
        }
        if (QStringList{"total", "totals", "grand total", "sum"}.contains(
                QString(video.video).remove(':'), Qt::CaseInsensitive) &&
            video.path.isEmpty() && !video.split) {
            throw Error(fill(Text::tr("“%1” is taken for a spreadsheet's sum, not for a video."),
                             video.video));
        }
        file.videos.push_back(std::move(video));
    });
}

} // namespace

const TableFormat videosTable{"videos", videosColumns, readVideos};

void writeVideosTable(QIODevice& out, TableKind kind, std::span<const VideoRow> rows) {
    QStringList names{"video", "duration", "source", "split", "path"};
    const bool offsets =
        std::ranges::any_of(rows, [](const VideoRow& row) { return row.offset != 0s; });
    if (offsets) {
        names << "offset";
    }
    std::vector<std::optional<QString> VideoRow::*> details;
    for (const auto& [name, field] : {std::pair("participant", &VideoRow::participant),
                                      {"place", &VideoRow::place},
                                      {"task", &VideoRow::task}}) {
        if (std::ranges::any_of(
                rows, [](const auto& text) { return text && !text->isEmpty(); }, field)) {
            names << name;
            details.push_back(field);
        }
    }
    TableWriter table(out, kind, names);
    for (const VideoRow& row : rows) {
        std::vector<Cell> cells{
            row.video, Cell::number(row.duration ? secondsText(*row.duration) : QString()),
            row.source.value_or(""), nameOf(row.split.value_or(Split::None)), row.path};
        if (offsets) {
            cells.push_back(Cell::number(secondsText(row.offset)));
        }
        for (const auto field : details) {
            cells.emplace_back((row.*field).value_or(""));
        }
        table.write(cells);
    }
}

} // namespace eagle
