#include "core/domain/names.h"
#include "core/formats/datasets.h"
#include "core/formats/table_formats.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

namespace eagle {
namespace {

// The frame columns are left alone: their rate is not the video's.
struct NarrationField {
    enum { Id, Video, Start, Stop, Narration };
};
constexpr std::array narrationColumns{Column{"narration_id|uid"}, Column{"video_id"},
                                      Column{"start_timestamp"}, Column{"stop_timestamp"},
                                      Column{"narration", Column::Optional}};
constexpr std::array infoColumns{Column{"video_id|video"}, Column{"duration"}, Column{"fps"},
                                 Column{"resolution"}};

void readNarrations(const Table& table, LabelFile& file, const Progress& progress) {
    using Field = NarrationField;
    file.source = epicSource;
    file.split = splitNamedIn(file.path);
    QSet<QString> named;
    table.read(narrationColumns, file, progress, [&](const Row& row) {
        const QString video = row.text(Field::Video);
        if (row.cell(Field::Narration)) {
            file.actions.push_back({video, row.text(Field::Id),
                                    rangeIn(row, Field::Start, Field::Stop),
                                    row.text(Field::Narration), row.line()});
        }
        if (!named.contains(video)) {
            named << video;
            file.videos.push_back(epicVideo(video));
        }
    });
    if (file.actions.empty() && !named.empty()) {
        file.notices.push_back(
            {Text::tr(
                 "This is a test file without narrations, so its videos come without actions."),
             {file.path}});
    }
}

void readInfo(const Table& table, LabelFile& file, const Progress& progress) {
    table.read(infoColumns, file, progress, [&](const Row& row) {
        const QString video = row.text(0);
        const Time duration = row.time(1);
        file.infos.push_back({{duration}, video});
    });
}

constexpr std::array classColumns{Column{"key|class_key"}, Column{"instances|nouns|verbs"}};

/// Only single words: "spoon:sugar" is a spoon already, and "pull-off" means another thing than
/// "pull".
void readClasses(const Table& table, LabelFile& file, const Progress& progress) {
    static const QRegularExpression word("'([a-z]+)'");
    table.read(classColumns, file, progress, [&](const Row& row) {
        QStringList group;
        for (const QRegularExpressionMatch& match :
             word.globalMatch('\'' + row.text(0) + '\'' + row.text(1))) {
            group << match.captured(1);
        }
        group.removeDuplicates();
        if (group.size() > 1) {
            file.synonyms << group;
        }
    });
}

} // namespace

const TableFormat epicClasses{"epic-classes", classColumns, readClasses};
const TableFormat epicActions{"epic", narrationColumns, readNarrations};
const TableFormat epicVideoInfo{"epic-info", infoColumns, readInfo};

Split splitNamedIn(const QString& path) {
    static const QRegularExpression separators("[^A-Za-z]+");
    Split split = Split::None;
    for (const QString& word : QFileInfo(path).completeBaseName().split(separators)) {
        split = std::max(split, parseSplit(word).value_or(Split::None));
    }
    return split;
}

VideoRow epicVideo(const QString& name) {
    // Each participant filmed their own kitchen.
    const QString participant = name.contains(u'_') ? name.section(u'_', 0, 0) : QString();
    return {.video = name, .participant = participant, .place = participant};
}

} // namespace eagle
