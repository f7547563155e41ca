#include "core/store/schema.h"

namespace eagle {

namespace {

// Times are whole microseconds. Enumerations are the numbers in core/domain.
constexpr const char* format1 = R"(
CREATE TABLE settings(name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
-- A dataset's metadata, which describes videos but creates none.
CREATE TABLE video_info(name TEXT PRIMARY KEY, duration INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE videos(id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, source TEXT NOT NULL,
    split INTEGER NOT NULL CHECK(split BETWEEN 0 AND 3), duration INTEGER);
-- The path is relative to the project. The last absolute one serves if the project alone has moved.
CREATE TABLE files(video INTEGER REFERENCES videos DEFERRABLE INITIALLY DEFERRED, fingerprint TEXT,
    path TEXT NOT NULL, last_path TEXT NOT NULL, start INTEGER NOT NULL,
    PRIMARY KEY(video, fingerprint)) WITHOUT ROWID;
CREATE TABLE actions(video INTEGER REFERENCES videos DEFERRABLE INITIALLY DEFERRED, id INTEGER,
    name TEXT NOT NULL, start INTEGER NOT NULL, stop INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY(video, id)) WITHOUT ROWID;
CREATE TABLE tracks(id INTEGER PRIMARY KEY,
    video INTEGER NOT NULL REFERENCES videos DEFERRABLE INITIALLY DEFERRED, name TEXT NOT NULL,
    label TEXT NOT NULL, locked INTEGER NOT NULL, hidden INTEGER NOT NULL, UNIQUE(video, name));
CREATE TABLE keys(track INTEGER REFERENCES tracks DEFERRABLE INITIALLY DEFERRED, time INTEGER,
    x REAL NOT NULL, y REAL NOT NULL, w REAL NOT NULL, h REAL NOT NULL, visible INTEGER NOT NULL,
    occluded INTEGER NOT NULL, origin INTEGER NOT NULL, PRIMARY KEY(track, time)) WITHOUT ROWID;
CREATE TABLE waiting_keys(track INTEGER REFERENCES tracks DEFERRABLE INITIALLY DEFERRED,
    frame INTEGER, x REAL NOT NULL, y REAL NOT NULL, w REAL NOT NULL, h REAL NOT NULL,
    visible INTEGER NOT NULL, occluded INTEGER NOT NULL, origin INTEGER NOT NULL,
    PRIMARY KEY(track, frame)) WITHOUT ROWID;
CREATE TABLE pairs(id INTEGER NOT NULL,
    video INTEGER NOT NULL REFERENCES videos DEFERRABLE INITIALLY DEFERRED, name TEXT NOT NULL,
    clip INTEGER NOT NULL, position INTEGER NOT NULL, type TEXT NOT NULL, question TEXT NOT NULL,
    answer TEXT NOT NULL, status INTEGER NOT NULL, reason TEXT NOT NULL, note TEXT NOT NULL,
    writer TEXT NOT NULL, basis BLOB NOT NULL, digest INTEGER NOT NULL, PRIMARY KEY(video, id));
CREATE UNIQUE INDEX pairs_by_id ON pairs(id);
CREATE INDEX pairs_by_clip ON pairs(video, clip, status, type, id);
CREATE TABLE clip_states(video INTEGER REFERENCES videos DEFERRABLE INITIALLY DEFERRED,
    clip INTEGER, state INTEGER NOT NULL, PRIMARY KEY(video, clip)) WITHOUT ROWID;
-- What each source last said of each row, so that saying it again reverts no correction.
CREATE TABLE imported_rows(video INTEGER REFERENCES videos DEFERRABLE INITIALLY DEFERRED,
    scope INTEGER, item INTEGER, source INTEGER, digest INTEGER NOT NULL,
    PRIMARY KEY(video, scope, item, source)) WITHOUT ROWID;

-- The history. `undone` is 0, or counts up in the order of undoing.
CREATE TABLE steps(id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, author TEXT NOT NULL,
    made INTEGER NOT NULL, job INTEGER NOT NULL, finished INTEGER NOT NULL, undone INTEGER NOT NULL);
CREATE INDEX steps_unfinished ON steps(id) WHERE NOT finished;
CREATE INDEX steps_undone ON steps(undone) WHERE undone > 0;
CREATE TABLE changesets(id INTEGER PRIMARY KEY, step INTEGER NOT NULL, video INTEGER NOT NULL,
    changes BLOB NOT NULL);
CREATE INDEX changesets_by_step ON changesets(step, video);
CREATE INDEX changesets_by_video ON changesets(video, step);

-- Outside undo. A video's revision rises with each commit that touches it.
-- Its rows in stale_pairs hold while `checked` equals its revision.
CREATE TABLE revisions(video INTEGER PRIMARY KEY, revision INTEGER NOT NULL, checked INTEGER);
CREATE TABLE stale_pairs(video INTEGER, pair INTEGER, PRIMARY KEY(video, pair)) WITHOUT ROWID;
-- What the latest table exports said, like imported_rows. Each export is a source of its own, and
-- counts while `step`, the video's last at the time, has not been undone.
CREATE TABLE exports(source INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, number INTEGER NOT NULL);
CREATE TABLE exported_rows(video INTEGER, source INTEGER, step INTEGER NOT NULL, rows BLOB NOT NULL,
    PRIMARY KEY(video, source));
CREATE TABLE frame_indexes(fingerprint TEXT PRIMARY KEY, width INTEGER NOT NULL,
    height INTEGER NOT NULL, duration INTEGER NOT NULL, starts BLOB NOT NULL, seek_table BLOB NOT NULL);
)";

constexpr const char* format2 = R"(
CREATE TABLE answers(video INTEGER REFERENCES videos DEFERRABLE INITIALLY DEFERRED, pair INTEGER,
    model TEXT, text TEXT NOT NULL, cut_off INTEGER NOT NULL, settings INTEGER NOT NULL,
    digest INTEGER NOT NULL, PRIMARY KEY(video, pair, model));
-- Outside undo. The id is the text's digest.
CREATE TABLE answer_settings(id INTEGER PRIMARY KEY, json TEXT NOT NULL);
)";

} // namespace

std::string upgradeSql(std::int64_t from) {
    constexpr std::array<const char*, formatVersion> steps{format1, format2};
    std::string sql;
    for (auto version = static_cast<std::size_t>(from); version < steps.size(); ++version) {
        sql += steps.at(version);
    }
    return sql + "PRAGMA user_version = " + std::to_string(formatVersion) + ';';
}

} // namespace eagle
