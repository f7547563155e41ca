#include "core/formats/datasets.h"
#include "core/formats/json_records.h"
#include "core/formats/spellings.h"
#include "core/formats/table_formats.h"

#include <QRegularExpression>

namespace eagle {
namespace {

constexpr const char* captainCookSource = "CaptainCook4D";

/// "Pour-Pour 1 egg" gives "Pour 1 egg". In "Add-1 egg to a blender" the tag is the only verb.
QString withoutVerbTag(const QString& description) {
    static const QRegularExpression tagged(R"(^((\p{L}+)(?: \p{L}+){0,2}) ?- ?(.+)$)");
    const auto match = tagged.match(description);
    QString text = !match.hasMatch() ? description
                   : match.captured(3).contains(match.captured(2), Qt::CaseInsensitive)
                       ? match.captured(3)
                       : match.captured(1) + ' ' + match.captured(3);
    text[0] = text[0].toUpper();
    return text;
}

/// A step that was skipped has no `range`: its times are negative.
ActionRow cookingStep(const QString& video, const QString& description,
                      std::optional<TimeRange> range, std::optional<bool> hasErrors) {
    return {.video = video,
            .range = range.value_or(TimeRange()),
            .text = withoutVerbTag(description.simplified()),
            .kind = Action::Kind::Step,
            .outcome = !hasErrors   ? Action::Outcome::Unknown
                       : *hasErrors ? Action::Outcome::Wrong
                                    : Action::Outcome::Correct,
            .skipped = !range};
}

struct CookingField {
    enum { Video, Start, End, Description, HasErrors };
};
constexpr std::array cookingColumns{Column{"recording_id"}, Column{"start_time"},
                                    Column{"end_time"}, Column{"description"},
                                    Column{"has_errors"}};

constexpr std::array cookingMarks{Column{"recording_id"}};

void readCookingSteps(const Table& table, LabelFile& file, const Progress& progress) {
    using Field = CookingField;
    file.source = captainCookSource;
    table.read(cookingColumns, file, progress, [&](const Row& row) {
        const bool skipped = QStringView(u"-−").contains(row.text(Field::Start).front()) &&
                             row.number(Field::Start) < 0;
        file.actions.push_back(cookingStep(
            row.text(Field::Video), row.text(Field::Description),
            skipped ? std::nullopt : std::optional(rangeIn(row, Field::Start, Field::End)),
            row.hasValue(Field::HasErrors) ? std::optional(row.flag(Field::HasErrors, true))
                                           : std::nullopt));
        file.actions.back().line = row.line();
    });
}

constexpr std::array recordingColumns{Column{"recording_id"}, Column{"duration"},
                                      Column{"person_id"}, Column{"environment_id"}};

void readRecordings(const Table& table, LabelFile& file, const Progress& progress) {
    table.read(recordingColumns, file, progress, [&](const Row& row) {
        const VideoInfo info{.duration = row.time(1),
                             .source = captainCookSource,
                             .participant = row.cell(2).value_or(""),
                             .place = row.cell(3).value_or("")};
        const QString video = row.text(0);
        file.infos.push_back({info, video});
    });
}

} // namespace

const TableFormat captainCookSteps{"captaincook-csv", cookingColumns, readCookingSteps,
                                   cookingMarks};
const TableFormat captainCookInfo{"captaincook-info", recordingColumns, readRecordings};

void readCaptainCook(LabelFile& file, const Progress& progress) {
    file.source = captainCookSource;
    readJsonRecords(file, 1, progress, [&](JsonListener::Path, const JsonValue& recording) {
        const QString video = recording.text("recording_id");
        file.videos.push_back({.video = video,
                               .participant = recording["person_id"].words(),
                               .place = recording["environment"].words(),
                               .task = recording["activity_name"].words()});
        readJsonItems(file, video, recording["steps"], [&](const JsonValue& step) {
            const JsonValue& errors = step["has_errors"];
            file.actions.push_back(cookingStep(
                video, step.text("description"),
                step.number("start_time") < 0 ? std::nullopt
                                              : std::optional(step.range("start_time", "end_time")),
                !errors
                    ? std::nullopt
                    : std::optional(errors.type == JsonValue::Flag ? errors.value != 0
                                                                   : parseFlag(errors.words()))));
        });
    });
}

} // namespace eagle
