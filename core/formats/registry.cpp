#include "core/formats/registry.h"

#include "core/formats/json_stream.h"
#include "core/formats/table_formats.h"
#include "core/formats/table_writer.h"
#include "core/formats/visor.h"

#include <QFileInfo>

namespace eagle {
namespace {

/// The more particular come first: EPIC's video info also has the columns of a videos table.
std::array<const TableFormat*, 7> tableFormats() {
    return {&epicActions, &epicVideoInfo, &epicClasses, &tracksTable,
            &pairsTable,  &actionsTable,  &videosTable};
}

Error lackingColumns(const QString& path, const TableFormat& format, const QStringList& missing) {
    return Error(fill(Text::tr("As a table of “%1” it lacks these columns: %2."),
                      QString(format.name), missing.join(", ")),
                 {path}, Text::tr("Add or rename them in the header row."));
}

} // namespace

std::vector<Format> formats() {
    return {{"llava", Text::tr("LLaVA conversations with cut clips"), false, true, true},
            {"qa", Text::tr("Table of question-answer pairs"), true, true},
            {"tracks", Text::tr("Table of tracks"), true, true},
            {"actions", Text::tr("Table of actions"), true, true},
            {"videos", Text::tr("Table of videos"), true, true},
            {"answers", Text::tr("Table of models' answers"), false, true},
            {"epic", Text::tr("EPIC-KITCHENS actions (-100 or -55)"), true},
            {"epic-info", Text::tr("EPIC-KITCHENS video info"), true},
            {"epic-classes", Text::tr("EPIC-KITCHENS noun or verb classes"), true},
            {"visor", Text::tr("VISOR masks, sparse or dense"), true},
            {visorTimestampsFormat, Text::tr("VISOR frame times"), true}};
}

QStringList formatNames(bool Format::* ability) {
    QStringList names;
    for (const Format& format : formats()) {
        if (format.*ability) {
            names << format.name;
        }
    }
    return names;
}

Format formatNamed(const QString& name, bool Format::* ability) {
    for (const Format& format : formats()) {
        if (format.*ability && format.name == name) {
            return format;
        }
    }
    throw Error(fill(Text::tr("“%1” is not one of the formats: %2."), name,
                     formatNames(ability).join(", ")));
}

const QStringList& labelSuffixes() {
    static const QStringList suffixes{"csv", "tsv", "jsonl", "ndjson", "json", "zip"};
    return suffixes;
}

QString recognise(const QString& path) {
    const QString advice = Text::tr("Import takes videos, EPIC-KITCHENS and VISOR files, and "
                                    "tables of videos, actions, tracks or qa "
                                    "as CSV, TSV or JSON Lines.");
    if (QFileInfo(path).size() == 0) {
        throw Error(Text::tr("The file is empty."), {path}, advice);
    }
    const QByteArray start = startOfJson(path, 1 << 16);
    const bool json = start.left(64).replace("\xEF\xBB\xBF", "").trimmed().startsWith('{') &&
                      tableKindOf(path) != TableKind::JsonLines;
    if (json && start.contains("\"video_annotations\"")) {
        return "visor";
    }
    if (json && start.contains("\"timestamps\"") && start.contains("_frame_")) {
        return visorTimestampsFormat;
    }
    if (isZip(path)) {
        throw Error(Text::tr("This archive or workbook holds no VISOR annotations."), {path},
                    Text::tr("Unpack an archive first, and save a workbook's sheet as CSV."));
    }
    if (start.trimmed().startsWith('[') && start.left(64).contains('{')) {
        throw Error(Text::tr("This is one JSON array."), {path},
                    Text::tr("For a table, write one object on each line (JSON Lines)."));
    }
    const Error unknown(Text::tr("This is no kind of file that can be imported."), {path}, advice);
    std::optional<Table> table;
    try {
        table.emplace(path);
    } catch (const Error&) { // Advice on saving a table is no help for a picture.
        if ((labelSuffixes() + QStringList{"txt"})
                .contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) {
            throw;
        }
        throw Error(unknown);
    }
    std::optional<Error> nearest;
    qsizetype mostFound = 1;
    for (const TableFormat* format : tableFormats()) {
        const QStringList missing = table->missing(format->columns);
        const qsizetype found =
            std::ranges::count(format->columns, Column::Required, &Column::need) - missing.size();
        // A tracks or actions table that lacks a column is not a videos table for having a
        // duration.
        if (missing.empty() && (format != &videosTable || found >= mostFound)) {
            return format->name;
        }
        if (found > mostFound && format != &epicVideoInfo) {
            mostFound = found;
            nearest = lackingColumns(path, *format, missing);
        }
    }
    throw nearest.value_or(unknown);
}

LabelFile readLabelFile(const QString& path, const QString& format, const ReadOptions& options,
                        const Progress& progress) {
    LabelFile file{path, formatNamed(format, &Format::imports).name};
    if (format == u"visor") {
        readVisor(file, options, progress);
    }
    for (const TableFormat* candidate : tableFormats()) {
        if (format == candidate->name) {
            const Table table(path);
            if (const QStringList missing = table.missing(candidate->columns); !missing.empty()) {
                throw lackingColumns(path, *candidate, missing);
            }
            candidate->read(table, file, progress);
        }
    }
    return file;
}

} // namespace eagle
