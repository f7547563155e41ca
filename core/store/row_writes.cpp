#include "core/store/row_writes.h"

#include "core/store/encoding.h"

#include <unordered_map>

namespace eagle {
namespace {

using Writes = std::vector<RowWrite>;

/// Calls `changed(old, new)` for each item that differs, with null for a side that lacks it.
template <typename Items, typename Identify, typename Changed>
void compareItems(const Items& before, const Items& after, Identify identify, Changed changed) {
    using Item = typename Items::value_type;
    if (before.data() == after.data() && before.size() == after.size()) {
        return;
    }
    // An edit changes a short stretch of a long list.
    const auto [oldFrom, newFrom] = std::ranges::mismatch(before, after);
    const auto [oldTo, newTo] = std::mismatch(before.rbegin(), std::reverse_iterator(oldFrom),
                                              after.rbegin(), std::reverse_iterator(newFrom));
    std::unordered_map<std::int64_t, const Item*> unmatched;
    std::for_each(oldFrom, oldTo.base(),
                  [&](const Item& item) { unmatched[identify(item)] = &item; });
    std::vector<std::pair<const Item*, const Item*>> present;
    std::for_each(newFrom, newTo.base(), [&](const Item& item) {
        const auto old = unmatched.extract(identify(item));
        if (!old || *old.mapped() != item) {
            present.emplace_back(old ? old.mapped() : nullptr, &item);
        }
    });
    // Removals first: a new item may take over a removed one's name.
    for (const auto& [id, item] : unmatched) {
        changed(item, nullptr);
    }
    if constexpr (std::is_same_v<Item, Action>) { // Their table lies in the order of their ids.
        std::ranges::sort(present, {}, [](const auto& each) { return each.second->id; });
    }
    for (const auto& [old, item] : present) {
        changed(old, item);
    }
}

void writeKey(Statements& statements, const char* sql, TrackId track, std::int64_t place,
              const Key& key) {
    statements.run(sql, track, place, key.box.x, key.box.y, key.box.w, key.box.h, key.visible,
                   key.occluded, key.origin);
}

void addAnswer(Writes& writes, VideoId video, const Answer* old, const Answer* a) {
    writes.emplace_back([=](Statements& s) {
        if (!a) {
            s.run("DELETE FROM answers WHERE video = ? AND pair = ? AND model = ?", video,
                  old->pair, old->model);
            return;
        }
        const std::int64_t settings = (Digest() << a->settings).value();
        s.run("INSERT OR IGNORE INTO answer_settings VALUES (?, ?)", settings, a->settings);
        s.run("REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", video, a->pair, a->model,
              a->text, a->cutOff, settings, a->digest);
    });
}

void addTrack(Writes& writes, VideoId video, const Track* old, const Track* track) {
    static const Track none;
    const TrackId id = (track ? track : old)->id;
    if (track && (!old || std::tie(old->name, old->label, old->locked, old->hidden) !=
                              std::tie(track->name, track->label, track->locked, track->hidden))) {
        writes.emplace_back([=](Statements& s) {
            s.run("INSERT INTO tracks VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id) DO UPDATE "
                  "SET name = ?3, label = ?4, locked = ?5, hidden = ?6",
                  id, video, track->name, track->label, track->locked, track->hidden);
        });
    }
    const Track& before = old ? *old : none;
    const Track& after = track ? *track : none;
    compareItems(
        before.keys, after.keys, [](const Key& key) { return key.time.count(); },
        [&](const Key* gone, const Key* key) {
            if (key) {
                writes.emplace_back([id, key](Statements& s) {
                    writeKey(s, "REPLACE INTO keys VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", id,
                             key->time.count(), *key);
                });
            } else {
                writes.emplace_back([id, gone](Statements& s) {
                    s.run("DELETE FROM keys WHERE track = ? AND time = ?", id, gone->time);
                });
            }
        });
    compareItems(
        before.waiting, after.waiting, [](const WaitingKey& key) { return key.frame.value; },
        [&](const WaitingKey* gone, const WaitingKey* key) {
            if (key) {
                writes.emplace_back([id, key](Statements& s) {
                    writeKey(s, "REPLACE INTO waiting_keys VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", id,
                             key->frame.value, key->key);
                });
            } else {
                writes.emplace_back([id, gone](Statements& s) {
                    s.run("DELETE FROM waiting_keys WHERE track = ? AND frame = ?", id,
                          gone->frame.value);
                });
            }
        });
    if (!track) {
        writes.emplace_back([id](Statements& s) { s.run("DELETE FROM tracks WHERE id = ?", id); });
    }
}

void addFiles(Writes& writes, VideoId video, const Footage& before, const Footage& after,
              const QDir& folder) {
    for (const VideoFile& old : before.files()) {
        if (std::ranges::count(after.files(), old.fingerprint, &VideoFile::fingerprint) == 0) {
            writes.emplace_back([video, &old](Statements& s) {
                s.run("DELETE FROM files WHERE video = ? AND fingerprint = ?", video,
                      old.fingerprint);
            });
        }
    }
    for (const VideoFile& file : after.files()) {
        const auto old =
            std::ranges::find(before.files(), file.fingerprint, &VideoFile::fingerprint);
        if (old == before.files().end() || old->path != file.path || old->offset != file.offset) {
            writes.emplace_back([video, &file, folder](Statements& s) {
                writeFrameIndex(s, file);
                s.run("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", video, file.fingerprint,
                      folder.relativeFilePath(file.path), file.path, file.offset);
            });
        }
    }
}

} // namespace

void writeFrameIndex(Statements& statements, const VideoFile& file) {
    statements.run("INSERT OR IGNORE INTO frame_indexes VALUES (?, ?, ?, ?, ?, ?)",
                   file.fingerprint, file.size.width(), file.size.height(), file.frames.duration(),
                   toBlob(file.frames), file.seekTable);
}

std::vector<RowWrite> rowWrites(const Labels& before, const Labels& after, const QDir& folder) {
    Writes writes;
    const VideoId video = after.video.id ? after.video.id : before.video.id;
    const auto byId = [](const auto& item) { return item.id.value; };
    if (after.video.id && after.video != before.video) {
        writes.emplace_back([&v = after.video](Statements& s) {
            s.run("INSERT INTO videos VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON "
                  "CONFLICT (id) DO UPDATE SET (name, source, split, duration, split_drawn, "
                  "participant, place, task, skipped_steps, redacted) = (?2, ?3, ?4, ?5, ?6, ?7, "
                  "?8, ?9, ?10, ?11)",
                  v.id, v.name, v.source, v.split, v.statedDuration, v.splitIsDrawn, v.participant,
                  v.place, v.task, v.skippedSteps.join('\n'), toBlob(v.redacted));
        });
    }
    addFiles(writes, video, before.footage, after.footage, folder);
    compareItems(before.actions, after.actions, byId, [&](const Action* gone, const Action* a) {
        if (a) {
            writes.emplace_back([video, a](Statements& s) {
                s.run("REPLACE INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", video, a->id,
                      a->name, a->range.start, a->range.end, a->text, a->kind, a->step, a->outcome);
            });
        } else {
            writes.emplace_back([video, gone](Statements& s) {
                s.run("DELETE FROM actions WHERE video = ? AND id = ?", video, gone->id);
            });
        }
    });
    compareItems(before.tracks, after.tracks, byId, [&](const Track* old, const Track* track) {
        addTrack(writes, video, old, track);
    });
    compareItems(before.pairs, after.pairs, byId, [&](const Pair* gone, const Pair* p) {
        if (p) {
            // Not REPLACE, which would delete another video's pair of the same id.
            writes.emplace_back([video, p](Statements& s) {
                s.run("INSERT INTO pairs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, "
                      "?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21) ON CONFLICT (video, id) "
                      "DO UPDATE SET (name, clip, position, type, question, answer, status, "
                      "reason, note, writer, basis, digest, reply, bulk, audit, dismissed, "
                      "words_digest, question_was, answer_was) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, "
                      "?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21)",
                      p->id, video, p->name, p->clip, p->position, p->type, p->question, p->answer,
                      p->status, p->reason, p->note, p->writer, toBlob(p->basis), p->digest,
                      p->reply, p->bulk, p->audit, p->dismissed, p->wordsDigest, p->questionWas,
                      p->answerWas);
            });
        } else {
            writes.emplace_back([video, gone](Statements& s) {
                s.run("DELETE FROM pairs WHERE video = ? AND id = ?", video, gone->id);
            });
        }
    });
    compareItems(before.answers, after.answers, byId, [&](const Answer* old, const Answer* answer) {
        addAnswer(writes, video, old, answer);
    });
    for (const int clip : before.states.keys() + after.states.keys()) {
        if (const ClipState state = after.state(clip); state == ClipState::ToDo) {
            writes.emplace_back([video, clip](Statements& s) {
                s.run("DELETE FROM clip_states WHERE video = ? AND clip = ?", video, clip);
            });
        } else if (state != before.state(clip)) {
            writes.emplace_back([=](Statements& s) {
                s.run("REPLACE INTO clip_states VALUES (?, ?, ?)", video, clip, state);
            });
        }
    }
    for (const int clip : before.sampled - after.sampled) {
        writes.emplace_back([=](Statements& s) {
            s.run("DELETE FROM sampled_clips WHERE video = ? AND clip = ?", video, clip);
        });
    }
    for (const int clip : after.sampled - before.sampled) {
        writes.emplace_back(
            [=](Statements& s) { s.run("INSERT INTO sampled_clips VALUES (?, ?)", video, clip); });
    }
    if (before.video.id && !after.video.id) {
        writes.emplace_back([video](Statements& s) {
            s.run("DELETE FROM imported_rows WHERE video = ?", video);
            s.run("DELETE FROM exported_rows WHERE video = ?", video);
            s.run("DELETE FROM videos WHERE id = ?", video);
        });
    }
    return writes;
}

void addRowWrites(std::vector<RowWrite>& writes, VideoId video, const ImportMemory& before,
                  const ImportMemory& after) {
    for (const auto& entry : before) {
        if (!after.contains(entry.first)) {
            writes.emplace_back([video, &row = entry.first](Statements& s) {
                s.run("DELETE FROM imported_rows WHERE video = ? AND scope = ? AND item = ? AND "
                      "source = ?",
                      video, row.scope, row.item, row.source);
            });
        }
    }
    for (const auto& entry : after) {
        if (const auto old = before.find(entry.first);
            old == before.end() || old->second != entry.second) {
            writes.emplace_back([video, &entry](Statements& s) {
                s.run("REPLACE INTO imported_rows VALUES (?, ?, ?, ?, ?)", video, entry.first.scope,
                      entry.first.item, entry.first.source, entry.second);
            });
        }
    }
}

} // namespace eagle
