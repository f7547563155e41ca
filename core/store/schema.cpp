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

// The updates write the new columns into the old rows. Without that, SQLite 3.40 records
// them as null in a changeset, which then cannot be undone.
constexpr const char* format3 = R"(
ALTER TABLE videos ADD split_drawn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE videos ADD participant TEXT NOT NULL DEFAULT '';
ALTER TABLE videos ADD place TEXT NOT NULL DEFAULT '';
ALTER TABLE videos ADD task TEXT NOT NULL DEFAULT '';
ALTER TABLE videos ADD skipped_steps TEXT NOT NULL DEFAULT ''; -- One a line.
ALTER TABLE videos ADD redacted BLOB NOT NULL DEFAULT x'';
UPDATE videos SET split_drawn = 0;
ALTER TABLE video_info ADD source TEXT NOT NULL DEFAULT '';
ALTER TABLE video_info ADD split INTEGER NOT NULL DEFAULT 0;
ALTER TABLE video_info ADD participant TEXT NOT NULL DEFAULT '';
ALTER TABLE video_info ADD place TEXT NOT NULL DEFAULT '';
ALTER TABLE video_info ADD redacted BLOB NOT NULL DEFAULT x'';
UPDATE video_info SET split = 0;
ALTER TABLE actions ADD kind INTEGER NOT NULL DEFAULT 0;
ALTER TABLE actions ADD step INTEGER NOT NULL DEFAULT 0;
ALTER TABLE actions ADD outcome INTEGER NOT NULL DEFAULT 0;
UPDATE actions SET kind = 0;
ALTER TABLE pairs ADD reply INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairs ADD bulk INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairs ADD audit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairs ADD dismissed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairs ADD words_digest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairs ADD question_was TEXT NOT NULL DEFAULT '';
ALTER TABLE pairs ADD answer_was TEXT NOT NULL DEFAULT '';
UPDATE pairs SET reply = 0;
CREATE INDEX pairs_by_bulk ON pairs(bulk, audit) WHERE bulk != 0;
CREATE TABLE video_parts(name TEXT PRIMARY KEY, video TEXT NOT NULL, start INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE recipes(task TEXT PRIMARY KEY, steps TEXT NOT NULL) WITHOUT ROWID; -- One a line.
CREATE TABLE sampled_clips(video INTEGER REFERENCES videos DEFERRABLE INITIALLY DEFERRED,
    clip INTEGER, PRIMARY KEY(video, clip)) WITHOUT ROWID;

-- Outside undo. A video's rows in doubts hold while its `checked` equals its revision.
DROP TABLE stale_pairs;
UPDATE revisions SET checked = NULL;
CREATE TABLE doubts(video INTEGER, pair INTEGER, clip INTEGER NOT NULL, stale INTEGER NOT NULL,
    failing INTEGER NOT NULL, weight INTEGER NOT NULL, PRIMARY KEY(video, pair)) WITHOUT ROWID;
CREATE TABLE bulks(id INTEGER PRIMARY KEY, author TEXT NOT NULL, made INTEGER NOT NULL,
    selection TEXT NOT NULL);
CREATE TABLE prompts(name TEXT, version INTEGER, text TEXT NOT NULL, author TEXT NOT NULL,
    made INTEGER NOT NULL, PRIMARY KEY(name, version));
-- Every reply that was paid for. `digest` is of the request, and `failure` says why it gave no pairs.
CREATE TABLE replies(id INTEGER NOT NULL UNIQUE, video INTEGER NOT NULL, clip INTEGER NOT NULL,
    digest INTEGER NOT NULL, made INTEGER NOT NULL, model TEXT NOT NULL, prompt TEXT NOT NULL,
    version INTEGER NOT NULL, settings TEXT NOT NULL, tokens_in INTEGER NOT NULL,
    tokens_out INTEGER NOT NULL, failure TEXT NOT NULL, message TEXT NOT NULL, raw TEXT NOT NULL);
CREATE INDEX replies_by_clip ON replies(video, clip);
)";

} // namespace

std::string upgradeSql(std::int64_t from) {
    constexpr std::array<const char*, formatVersion> steps{format1, format2, format3};
    std::string sql;
    for (auto version = static_cast<std::size_t>(from); version < steps.size(); ++version) {
        sql += steps.at(version);
    }
    return sql + "PRAGMA user_version = " + std::to_string(formatVersion) + ';';
}

} // namespace eagle
