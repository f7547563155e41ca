#include "core/formats/registry.h"

#include "core/formats/datasets.h"
#include "core/formats/json_stream.h"
#include "core/formats/table_formats.h"
#include "core/formats/table_writer.h"
#include "core/formats/visor.h"

#include <QFileInfo>

namespace eagle {
namespace {

/// The more particular come first: EPIC's video info also has the columns of a videos table.
std::array<const TableFormat*, 10> tableFormats() {
    return {&epicActions, &epicVideoInfo, &epicClasses, &captainCookSteps, &captainCookInfo,
            &tracksTable, &pairsTable,    &stepsTable,  &actionsTable,     &videosTable};
}

struct DocumentFormat {
    const char* name;
    void (*read)(LabelFile& file, const Progress& progress);
    /// The start of its JSON has each of these keys, or one of those with a '|' between them.
    const char* keys = nullptr;
};

constexpr std::array documentFormats{
    DocumentFormat{"ego4d-narrations", readEgo4dNarrations, "narration_pass_1|narration_pass_2"},
    DocumentFormat{"ego4d-nlq", readEgo4dQueries, "videos clips language_queries"},
    DocumentFormat{"ego4d-moments", readEgo4dMoments, "videos clips annotations labels"},
    DocumentFormat{"ego4d-goalstep", readEgo4dGoalSteps,
                   "videos goal_description|step_description"},
    DocumentFormat{"ego4d-lta", readEgo4dForecasts, "clips clip_parent_start_sec action_idx|verb"},
    DocumentFormat{"ego4d", readEgo4dMetadata,
                   "videos|clips split_em|split_fho|redacted_intervals|scenarios|clip_metadata"},
    DocumentFormat{"captaincook", readCaptainCook, "recording_id steps"},
    DocumentFormat{recipeFormat, readRecipe}};

/// Empty if the keys in the start of a JSON document tell none.
QString documentFormatOf(const QByteArray& start) {
    const auto has = [&](const QByteArray& keys) {
        return std::ranges::any_of(keys.split('|'), [&](const QByteArray& key) {
            return start.contains('"' + key + '"');
        });
    };
    for (const DocumentFormat& format : documentFormats) {
        if (format.keys && std::ranges::all_of(QByteArray(format.keys).split(' '), has)) {
            return format.name;
        }
    }
    const bool onlyLengths = has("videos") && has("video_uid") && has("duration_sec") &&
                             !has("annotations|annotated_intervals");
    return onlyLengths ? "ego4d" : "";
}

Error lackingColumns(const QString& path, const TableFormat& format, const QStringList& missing) {
    return Error(fill(Text::tr("As a table of “%1” it lacks these columns: %2."),
                      QString(format.name), missing.join(", ")),
                 {path}, Text::tr("Add or rename them in the header row."));
}

void refuseIfBare(const LabelFile& file) {
    if (file.videos.empty() && file.infos.empty() && file.parts.empty() && file.instants.empty() &&
        file.recipes.empty()) {
        throw Error(fill(Text::tr("Nothing in it can be read as “%1”. %2"), file.format,
                         file.notices.empty() ? QString() : file.notices.front().what)
                        .trimmed(),
                    {file.path});
    }
}

} // namespace

std::vector<Format> formats() {
    return {{"llava", Text::tr("LLaVA conversations with cut clips"), false, true, true},
            {"qa", Text::tr("Table of question-answer pairs"), true, true},
            {"tracks", Text::tr("Table of tracks"), true, true},
            {"actions", Text::tr("Table of actions"), true, true},
            {"steps", Text::tr("Table of procedure steps"), true, true},
            {"videos", Text::tr("Table of videos"), true, true},
            {"answers", Text::tr("Table of models' answers"), false, true},
            {"epic", Text::tr("EPIC-KITCHENS actions (-100 or -55)"), true},
            {"epic-info", Text::tr("EPIC-KITCHENS video info"), true},
            {"epic-classes", Text::tr("EPIC-KITCHENS noun or verb classes"), true},
            {"visor", Text::tr("VISOR masks, sparse or dense"), true},
            {visorTimestampsFormat, Text::tr("VISOR frame times"), true},
            {"ego4d", Text::tr("Ego4D metadata"), true},
            {"ego4d-narrations", Text::tr("Ego4D narrations"), true},
            {"ego4d-nlq", Text::tr("Ego4D natural language queries"), true},
            {"ego4d-moments", Text::tr("Ego4D Moments"), true},
            {"ego4d-lta", Text::tr("Ego4D long-term anticipation"), true},
            {"ego4d-goalstep", Text::tr("Ego4D Goal-Step"), true},
            {"captaincook", Text::tr("CaptainCook4D steps as JSON"), true},
            {"captaincook-csv", Text::tr("CaptainCook4D steps as CSV"), true},
            {"captaincook-info", Text::tr("CaptainCook4D video information"), true},
            {recipeFormat, Text::tr("Recipe"), true}};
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

const QStringList& recipeSuffixes() {
    static const QStringList suffixes{"txt", "md"};
    return suffixes;
}

QString recognise(const QString& path) {
    const QString advice =
        Text::tr("Import takes videos, recipes, the files of EPIC-KITCHENS, VISOR, Ego4D and "
                 "CaptainCook4D, and tables of videos, actions, steps, tracks or qa as CSV, TSV or "
                 "JSON Lines.");
    if (QFileInfo(path).size() == 0) {
        throw Error(Text::tr("The file is empty."), {path}, advice);
    }
    constexpr qint64 sniffed = 1 << 16;
    const QByteArray start = startOfJson(path, sniffed);
    const bool json = start.left(64).replace("\xEF\xBB\xBF", "").trimmed().startsWith('{') &&
                      tableKindOf(path) != TableKind::JsonLines;
    if (json && start.contains("\"video_annotations\"")) {
        return "visor";
    }
    if (json && start.contains("\"timestamps\"") && start.contains("_frame_")) {
        return visorTimestampsFormat;
    }
    if (const QString format = json ? documentFormatOf(start) : QString(); !format.isEmpty()) {
        return format;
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
    // One long document is not JSON Lines with a row that is too long.
    if (json && start.size() == sniffed && !start.contains('\n')) {
        throw Error(unknown);
    }
    std::optional<Table> table;
    try {
        table.emplace(path);
    } catch (const Error&) { // Advice on saving a table is no help for a picture.
        if ((labelSuffixes() + recipeSuffixes())
                .contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) {
            throw;
        }
        throw Error(unknown);
    }
    std::optional<Error> nearest;
    qsizetype mostFound = 1;
    for (const TableFormat* format : tableFormats()) {
        if (!format->marks.empty() && !table->hasAny(format->columns, format->marks)) {
            continue;
        }
        const QStringList missing = table->missing(format->columns);
        const qsizetype found =
            std::ranges::count(format->columns, Column::Required, &Column::need) - missing.size();
        // A tracks or actions table that lacks a column is not a videos table for having a
        // duration.
        if (missing.empty() && (format != &videosTable || found >= mostFound)) {
            return format->name;
        }
        if (found > mostFound && format != &epicVideoInfo && format != &captainCookInfo) {
            mostFound = found;
            nearest = lackingColumns(path, *format, missing);
        }
    }
    if (recipeSuffixes().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) &&
        looksLikeRecipe(path)) {
        return recipeFormat;
    }
    throw nearest.value_or(unknown);
}

LabelFile readLabelFile(const QString& path, const QString& format, const ReadOptions& options,
                        const Progress& progress) {
    LabelFile file{path, formatNamed(format, &Format::imports).name};
    if (format == u"visor") {
        readVisor(file, options, progress);
    }
    for (const DocumentFormat& candidate : documentFormats) {
        if (format == candidate.name) {
            candidate.read(file, progress);
            refuseIfBare(file);
        }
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
