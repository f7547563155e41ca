#include "core/store/reading.h"

#include "core/store/descriptions.h"
#include "core/store/encoding.h"
#include "core/store/query.h"

namespace eagle {
namespace {

constexpr const char* selectVideos = "SELECT id, name, source, split, duration, split_drawn, "
                                     "participant, place, task, skipped_steps, redacted";

Video videoFrom(const Query& row) {
    return {{row.number(0)},
            row.text(1),
            row.text(2),
            row.choice(3, Split::Test),
            row.isNull(4) ? std::nullopt : std::optional(row.time(4)),
            row.integer(5) != 0,
            row.text(6),
            row.text(7),
            row.text(8),
            row.text(9).split('\n', Qt::SkipEmptyParts),
            rangesFromBlob(row.bytes(10))};
}

/// From column 1 on.
Key keyFrom(const Query& row) {
    return {{},
            {row.real(1), row.real(2), row.real(3), row.real(4)},
            row.integer(5) != 0,
            row.integer(6) != 0,
            row.choice(7, Origin::Guess)};
}

QString resolvedPath(const Project& project, const QString& relative, const QString& last) {
    const QString beside = QDir::cleanPath(project.folder().absoluteFilePath(relative));
    return QFile::exists(beside) || !QFile::exists(last) ? beside : last;
}

QList<Track> loadTracks(SQLite::Database& database, VideoId video) {
    QList<Track> tracks;
    Query keys(database, "SELECT time, x, y, w, h, visible, occluded, origin FROM keys WHERE track "
                         "= ? ORDER BY time");
    Query waiting(database, "SELECT frame, x, y, w, h, visible, occluded, origin FROM waiting_keys "
                            "WHERE track = ? AND frame >= 0 ORDER BY frame");
    for (Query row(database, "SELECT id, name, label, locked, hidden FROM tracks WHERE video = ?",
                   video);
         row.next();) {
        Track track{
            {row.number(0)}, row.text(1), row.text(2), row.integer(3) != 0, row.integer(4) != 0};
        for (keys.bind(track.id); keys.next();) {
            track.keys.emplace_back(keyFrom(keys)).time = keys.time(0);
        }
        for (waiting.bind(track.id); waiting.next();) {
            track.waiting << WaitingKey{{waiting.integer(0)}, keyFrom(waiting)};
        }
        tracks << track;
    }
    return tracks;
}

} // namespace

ClipRules loadRules(const Project& project) {
    ClipRules rules;
    project.read([&](SQLite::Database& database) {
        for (const auto& [name, value, least] : {std::tuple("clip_length", &rules.length, 1000ms),
                                                 {"sample_every", &rules.sampleEvery, 100ms},
                                                 {"context", &rules.context, 0ms}}) {
            if (Query row(database, "SELECT value FROM settings WHERE name = ?", QString(name));
                row.next()) {
                *value = std::max<Time>(row.time(0), least);
            }
        }
    });
    return rules;
}

QString loadVocabulary(const Project& project) {
    QString text;
    project.read([&](SQLite::Database& database) {
        Query row(database, "SELECT value FROM settings WHERE name = 'vocabulary'");
        text = row.next() ? row.text(0) : QString();
    });
    return text;
}

Labels loadLabels(const Project& project, VideoId video) {
    Labels labels;
    project.read([&](SQLite::Database& database) {
        labels.rules = loadRules(project);
        labels.vocabulary = loadVocabulary(project);
        labels.revision = revisionOf(project, video);
        if (Query row(database, selectVideos + std::string(" FROM videos WHERE id = ?"), video);
            row.next()) {
            labels.video = videoFrom(row);
        }
        const Recipes recipes = labels.video.task.isEmpty() ? Recipes() : loadRecipes(project);
        if (const auto* recipe = recipeFor(labels.video.task, recipes)) {
            labels.recipe = recipe->second;
        }
        std::vector<VideoFile> files;
        for (Query row(database,
                       "SELECT fingerprint, path, last_path, start FROM files WHERE video = ?",
                       video);
             row.next();) {
            if (auto file = knownFile(project, row.text(0))) {
                file->path = resolvedPath(project, row.text(1), row.text(2));
                file->offset = row.time(3);
                files.push_back(std::move(*file));
            }
        }
        labels.footage = Footage(std::move(files));
        for (Query row(database,
                       "SELECT id, name, start, stop, text, kind, step, outcome FROM actions WHERE "
                       "video = ?",
                       video);
             row.next();) {
            labels.actions << Action{{row.number(0)},
                                     row.text(1),
                                     {row.time(2), row.time(3)},
                                     row.text(4),
                                     row.choice(5, Action::Kind::Bystander),
                                     std::max(0, row.integer(6)),
                                     row.choice(7, Action::Outcome::Wrong)};
        }
        labels.tracks = loadTracks(database, video);
        const int lastClip = labels.rules.clipAt(longestVideo);
        for (Query row(database,
                       "SELECT id, name, clip, position, type, question, answer, status, reason, "
                       "note, writer, basis, digest, reply, bulk, audit, dismissed, words_digest, "
                       "question_was, answer_was "
                       "FROM pairs WHERE video = ?",
                       video);
             row.next();) {
            labels.pairs << Pair{{row.number(0)},
                                 row.text(1),
                                 std::clamp(row.integer(2), 0, lastClip),
                                 row.number(3),
                                 row.text(4),
                                 row.text(5),
                                 row.text(6),
                                 row.choice(7, PairStatus::Rejected),
                                 row.text(8),
                                 row.text(9),
                                 row.text(10),
                                 basisFromBlob(row.bytes(11)),
                                 row.number(12),
                                 {row.number(13)},
                                 {row.number(14)},
                                 row.choice(15, Audit::Failed),
                                 row.number(16),
                                 row.number(17),
                                 row.text(18),
                                 row.text(19)};
        }
        std::map<std::int64_t, QString> settings; // Each text once, shared by its answers.
        for (Query row(database,
                       "SELECT pair, model, text, cut_off, settings, digest, json FROM answers "
                       "LEFT JOIN answer_settings ON id = settings WHERE video = ?",
                       video);
             row.next();) {
            const auto [shared, isNew] = settings.try_emplace(row.number(4));
            if (isNew) {
                shared->second = row.text(6);
            }
            const QString model = row.text(1);
            labels.answers << Answer{AnswerId::of(row.number(0), model),
                                     {row.number(0)},
                                     model,
                                     row.text(2),
                                     row.number(3) != 0,
                                     shared->second,
                                     row.number(5)};
        }
        for (Query row(database, "SELECT clip, state FROM clip_states WHERE video = ?", video);
             row.next();) {
            labels.states[row.integer(0)] = row.choice(1, ClipState::Unusable);
        }
        for (Query row(database, "SELECT clip FROM sampled_clips WHERE video = ?", video);
             row.next();) {
            labels.sampled << row.integer(0);
        }
    });
    labels.sort();
    return labels;
}

std::int64_t revisionOf(const Project& project, VideoId video) {
    std::int64_t revision = 0;
    project.read([&](SQLite::Database& database) {
        revision = queryNumber(database, "SELECT revision FROM revisions WHERE video = ?", video);
    });
    return revision;
}

std::vector<VideoEntry> listVideos(const Project& project) {
    std::vector<VideoEntry> videos;
    project.read([&](SQLite::Database& database) {
        const std::string sql = selectVideos + std::string(R"(,
            iif(duration IS NULL, max(
                ifnull((SELECT max(start) FROM actions WHERE video = videos.id), -1),
                ifnull((SELECT max((SELECT time FROM keys WHERE track = tracks.id AND visible ORDER BY time DESC LIMIT 1))
                        FROM tracks WHERE video = videos.id), -1),
                ifnull((SELECT max(clip) FROM pairs WHERE video = videos.id) * ?, -1)), -1),
            iif(duration IS NULL, (SELECT max(stop) FROM actions WHERE video = videos.id), 0)
            FROM videos ORDER BY name)");
        Query files(database, "SELECT start, start + duration FROM files JOIN frame_indexes USING "
                              "(fingerprint) WHERE video = ? ORDER BY start");
        for (Query row(database, sql, loadRules(project).length); row.next();) {
            VideoEntry& entry = videos.emplace_back(videoFrom(row));
            for (files.bind(entry.video.id); files.next();) {
                entry.filmed.push_back({files.time(0), files.time(1)});
            }
            entry.duration = videoDuration(
                entry.video.statedDuration, entry.filmed.empty() ? 0s : entry.filmed.back().end,
                {row.number(11) < 0 ? -1us : row.time(11), row.time(12)});
        }
    });
    return videos;
}

std::vector<FileEntry> listFiles(const Project& project) {
    std::vector<FileEntry> files;
    project.read([&](SQLite::Database& database) {
        for (Query row(database, "SELECT video, name, path, last_path, fingerprint, start FROM "
                                 "files JOIN videos ON id = video ORDER BY name, start");
             row.next();) {
            files.push_back({{row.number(0)},
                             row.text(1),
                             resolvedPath(project, row.text(2), row.text(3)),
                             row.text(4),
                             row.time(5)});
        }
    });
    return files;
}

std::optional<VideoFile> knownFile(const Project& project, const QString& fingerprint) {
    std::optional<VideoFile> file;
    project.read([&](SQLite::Database& database) {
        if (Query row(database,
                      "SELECT width, height, duration, starts, seek_table FROM frame_indexes WHERE "
                      "fingerprint = ?",
                      fingerprint);
            row.next()) {
            file = {.fingerprint = fingerprint,
                    .size = QSize(row.integer(0), row.integer(1))
                                .expandedTo({1, 1})
                                .boundedTo({32768, 32768}),
                    .frames = frameTimesFromBlob(row.bytes(3), row.time(2)),
                    .seekTable = row.bytes(4)};
        }
    });
    return file;
}

ImportMemory loadImportMemory(const Project& project, VideoId video) {
    ImportMemory memory;
    project.read([&](SQLite::Database& database) {
        for (Query row(database,
                       "SELECT scope, item, source, digest FROM imported_rows WHERE video = ? "
                       "ORDER BY 1, 2, 3",
                       video);
             row.next();) {
            memory.emplace_hint(memory.end(),
                                ImportedRow{row.number(0), row.number(1), row.number(2)},
                                row.number(3));
        }
    });
    return memory;
}

VideoId videoOfPair(const Project& project, PairId pair) {
    VideoId video;
    project.read([&](SQLite::Database& database) {
        video = {queryNumber(database, "SELECT video FROM pairs WHERE id = ?", pair)};
    });
    return video;
}

std::map<QString, QStringList> answerSettings(const Project& project) {
    std::map<QString, QStringList> settings;
    project.read([&](SQLite::Database& database) {
        for (Query row(database,
                       "SELECT model, json FROM (SELECT DISTINCT model, settings FROM answers) "
                       "JOIN answer_settings ON id = settings");
             row.next();) {
            settings[row.text(0)] << row.text(1);
        }
    });
    return settings;
}

bool hasKindsOfAction(const Project& project) {
    bool any = false;
    project.read([&](SQLite::Database& database) {
        any = queryNumber(database, "SELECT 1 FROM actions WHERE kind != 0 LIMIT 1") != 0;
    });
    return any;
}

bool hasPairs(const Project& project) {
    bool any = false;
    project.read([&](SQLite::Database& database) {
        any = queryNumber(database, "SELECT 1 FROM pairs LIMIT 1") != 0;
    });
    return any;
}

} // namespace eagle
