#include "core/domain/names.h"
#include "core/formats/plain_tables.h"
#include "core/formats/table_formats.h"

#include <QHash>

namespace eagle {
namespace {

struct KeyField {
    enum { Video, Track, Label, Time, Frame, X, Y, W, H, Visible, Occluded, Origin };
};
constexpr std::array tracksColumns{videoColumn,
                                   Column{"track|track_id"},
                                   Column{"label|name|object|class"},
                                   Column{"time|timestamp|t", Column::OneOf},
                                   Column{"frame|frame_index|frame_number", Column::OneOf},
                                   Column{"x|cx"},
                                   Column{"y|cy"},
                                   Column{"w|width", Column::Optional},
                                   Column{"h|height", Column::Optional},
                                   Column{"visible", Column::Optional},
                                   Column{"occluded", Column::Optional},
                                   Column{"origin", Column::Optional}};

double shareIn(const Row& row, int column) {
    constexpr double rounding = 0.02;
    const double value = row.number(column);
    if (value < -rounding || value > 1 + rounding) {
        throw row.problem(
            column, fill(Text::tr("%1 is outside 0 to 1."), row.text(column)),
            Text::tr("If these are pixels, divide them by the picture's width or height."));
    }
    return std::clamp(value, 0.0, 1.0);
}

KeyRow keyIn(const Row& row) {
    using Field = KeyField;
    KeyRow result{.timed = row.hasValue(Field::Time) || !row.cell(Field::Frame),
                  .line = row.line()};
    Key& key = result.key;
    if (result.timed) {
        key.time = row.time(Field::Time);
    }
    if (!result.timed || row.hasValue(Field::Frame)) {
        result.frame = {row.count(Field::Frame)};
    }
    key.visible = row.flag(Field::Visible, true);
    key.occluded = row.flag(Field::Occluded, false);
    key.origin = row.hasValue(Field::Origin)
                     ? parseOrigin(row.text(Field::Origin)).value_or(Origin::Imported)
                     : Origin::Imported;
    if (key.visible || (row.hasValue(Field::X) && row.number(Field::X) >= 0)) {
        key.box = {shareIn(row, Field::X), shareIn(row, Field::Y)};
        if (row.hasValue(Field::W) || row.hasValue(Field::H)) {
            key.box.w = shareIn(row, Field::W);
            key.box.h = shareIn(row, Field::H);
        }
    }
    return result;
}

void dropRepeatedKeys(TrackRows& track, LabelFile& file) {
    const auto place = [](const KeyRow& row) {
        return std::pair(row.timed, row.timed ? row.key.time.count() : row.frame->value);
    };
    std::ranges::stable_sort(track.keys, {}, place);
    const auto repeats = std::ranges::unique(track.keys, [&](const KeyRow& first,
                                                             const KeyRow& later) {
        if (place(first) == place(later) && first.key != later.key) {
            noteOddRow(
                file,
                {fill(Text::tr("Track “%1” already has another box at this moment, on line %2."),
                      track.track, first.line),
                 {.line = later.line},
                 Text::tr("Give each object its own track id.")});
        }
        return place(first) == place(later);
    });
    track.keys.erase(repeats.begin(), repeats.end());
}

void readTracks(const Table& table, LabelFile& file, const Progress& progress) {
    using Field = KeyField;
    QHash<std::pair<QString, QString>, std::size_t> places;
    table.read(tracksColumns, file, progress, [&](const Row& row) {
        const KeyRow key = keyIn(row);
        const std::pair name(row.text(Field::Video), row.text(Field::Track));
        auto place = places.constFind(name);
        if (place == places.constEnd()) {
            place = places.insert(name, file.tracks.size());
            file.tracks.push_back({name.first, name.second});
        }
        TrackRows& track = file.tracks[*place];
        const QString label = row.cell(Field::Label).value_or("");
        if (!label.isEmpty() && !track.labels.contains(label) && track.labels.size() < 8) {
            track.labels << label;
        }
        track.keys.push_back(key);
    });
    for (TrackRows& track : file.tracks) {
        dropRepeatedKeys(track, file);
    }
}

} // namespace

const TableFormat tracksTable{"tracks", tracksColumns, readTracks};

TableWriter startTracksTable(QIODevice& out, TableKind kind) {
    return {out,
            kind,
            {"video", "track", "label", "time", "frame", "x", "y", "w", "h", "visible", "occluded",
             "origin"}};
}

void writeRows(TableWriter& table, const TrackRows& track) {
    const auto share = [](double value, bool present) {
        return Cell::number(present ? decimal(value, 6) : QString());
    };
    for (const KeyRow& row : track.keys) {
        const Box& box = row.key.box;
        const bool placed = row.key.visible || box != Box{};
        table.write({track.video, track.track, track.labels.value(0),
                     Cell::number(row.timed ? secondsText(row.key.time) : QString()),
                     row.frame ? Cell::number(row.frame->value) : Cell::number(),
                     share(box.x, placed), share(box.y, placed), share(box.w, box.hasSize()),
                     share(box.h, box.hasSize()), Cell::number(row.key.visible),
                     Cell::number(row.key.occluded), nameOf(row.key.origin)});
    }
}

} // namespace eagle
