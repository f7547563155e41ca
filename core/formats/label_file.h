#pragma once

// What a label file says, in the same terms for every format. Readers fill it and the import
// workflow joins it with the project. A field is unset where the file has no such column, so that
// an import leaves alone what the file does not speak of. `line` is 0 where a format has no lines.

#include "core/domain/error.h"
#include "core/domain/pair.h"
#include "core/domain/recipe.h"
#include "core/domain/track.h"
#include "core/domain/video.h"
#include "core/formats/packed_instants.h"

namespace eagle {

constexpr const char* ego4dSource = "ego4d";

struct VideoRow {
    QString video;
    std::optional<Time> duration;
    std::optional<QString> source;
    std::optional<Split> split;
    QString path; ///< Absolute when read, relative to the table when written. May be empty.
    Time offset{};
    std::optional<QString> participant;
    std::optional<QString> place;
    std::optional<QString> task;
    std::int64_t line = 0;
};

/// A dataset's metadata, which describes a video but creates none. What it does not state is 0 or
/// empty. Nothing may throw between its braces: GCC 12 would destroy the base twice.
struct VideoInfoRow : VideoInfo {
    QString video;
};

struct ActionRow {
    QString video;
    QString id; ///< May be empty.
    TimeRange range;
    QString text; ///< Empty for a step that is given by its number.
    std::int64_t line = 0;
    std::optional<Action::Kind> kind;
    std::optional<int> step;
    std::optional<Action::Outcome> outcome;
    bool skipped = false; ///< A step that was never done, and so has no range.
};

/// A question with the stretch of the video that answers it. The project's clips make it a pair.
struct QueryRow {
    QString video;
    QString question;
    TimeRange answer;
};

struct KeyRow {
    Key key; ///< Its time counts only if `timed`.
    bool timed = true;
    std::optional<FrameNumber> frame; ///< Always set if not `timed`.
    std::int64_t line = 0;
};

struct TrackRows {
    QString video;
    QString track;
    QStringList labels;       ///< Every different one that its rows give; as a rule, one.
    std::vector<KeyRow> keys; ///< In any order, but no time, or untimed frame, twice.
};

struct PairRow {
    QString video;
    int clip = 0;
    QString question;
    QString answer;
    QString id; ///< May be empty.
    std::optional<QString> type;
    std::optional<PairStatus> status;
    std::optional<QString> note;
    std::optional<QString> reason;
    std::optional<bool> stale;
    std::int64_t line = 0;
};

struct LabelFile {
    QString path;
    QString format; ///< Its name in the registry.
    /// For a public dataset: the source and split of every video that its rows name.
    QString source;
    Split split = Split::None;
    /// Its tracks are whole, so a key that an earlier import of it gave and that it lacks is gone.
    bool wholeTracks = false;

    std::vector<VideoRow> videos;
    std::vector<VideoInfoRow> infos;
    std::vector<ActionRow> actions;
    std::vector<PackedInstants> instants;
    std::vector<TrackRows> tracks;
    std::vector<PairRow> pairs;
    std::vector<QueryRow> queries;
    std::map<QString, VideoPart> parts; ///< By the stem of the file.
    Recipes recipes;
    QList<QStringList> synonyms;

    std::int64_t skippedRows = 0;
    std::vector<Notice> notices; ///< Odd rows: the first hundred.
};

} // namespace eagle
