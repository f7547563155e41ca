#include "core/workflows/import_merge.h"

#include "core/domain/names.h"
#include "core/instruct/staleness.h"
#include "core/media/video_index.h"
#include "core/workflows/row_ledger.h"

#include <QHash>

namespace eagle {
namespace {

class VideoMerger {
public:
    VideoMerger(Labels& labels, ImportMemory& memory, const VideoNews& news,
                const std::function<VideoId(PairId)>& ownerOf)
        : labels_(labels), memory_(memory), news_(news), ownerOf_(ownerOf), before_(labels) {
        if (!labels_.video.id) {
            labels_.video = {.id = VideoId::of(news.name), .name = news.name};
            ++counts().videos;
        }
        if (news.describedDuration && (news.durationIsNews || !labels_.video.statedDuration)) {
            labels_.video.statedDuration = news.describedDuration;
        }
        mergeFiles();
        forEachSource(&VideoMerger::mergeVideo);
        labels_.video.split = news.split.value_or(labels_.video.split);
        labels_.sort();
        const Labels withFootage = labels_;
        forEachSource(&VideoMerger::mergeActions);
        forEachSource(&VideoMerger::mergeTracks);
        labels_.sort();
        keepPairsFresh(withFootage);
        forEachSource(&VideoMerger::mergePairRows);
        labels_.sort();
    }

    MergeOutcome outcome;

private:
    ImportCounts& counts() { return outcome.counts; }

    void forEachSource(void (VideoMerger::*merge)(const VideoRows&, RowLedger&)) {
        for (const VideoRows& rows : news_.rows) {
            RowLedger ledger(memory_, rows.source, news_.overwrite);
            (this->*merge)(rows, ledger);
        }
    }

    void mergeFiles() {
        if (news_.placements.empty()) {
            return;
        }
        std::vector<VideoFile> files = labels_.footage.files();
        for (const Placement* placement : news_.placements) {
            const VideoFile& file = placement->file;
            const auto same = std::ranges::find(files, file.fingerprint, &VideoFile::fingerprint);
            if (same == files.end()) {
                // A new file takes the place of one that is gone, such as a re-encoding of it.
                counts().relinked += qint64(std::erase_if(files, [&](const VideoFile& old) {
                    return old.offset == file.offset && !isAvailable(old);
                }));
                files.push_back(file);
                ++counts().files;
                continue;
            }
            if (same->path != file.path && !isAvailable(*same)) {
                same->path = file.path;
                ++counts().relinked;
            }
            if (placement->offsetGiven && std::exchange(same->offset, file.offset) != file.offset) {
                ++counts().updated;
            }
        }
        labels_.footage = Footage(std::move(files));
        placeWaitingKeys(labels_);
    }

    void mergeVideo(const VideoRows& rows, RowLedger& ledger) {
        Video& video = labels_.video;
        const LabelFile& file = *rows.file;
        if (!file.source.isEmpty() &&
            ledger.isNews({VideoScope, static_cast<int>(file.split) + 1})) {
            video.source = video.source.isEmpty() ? file.source : video.source;
            if (file.split != Split::None && video.split != Split::None &&
                file.split != video.split && !news_.split) {
                outcome.note(
                    {fill(Text::tr(
                              "“%1” is %2 here but was %3 already. The held-out split counts: %4."),
                          video.name, nameOf(file.split), nameOf(video.split),
                          nameOf(std::max(file.split, video.split))),
                     {file.path}});
            }
            video.split = std::max(video.split, file.split);
        }
        for (const VideoRow* row :
             std::span(rows.videos).first(std::min<std::size_t>(1, rows.videos.size()))) {
            Video wanted = video;
            // An exported table states the footage's own length, which is no news.
            if (row->duration && (video.statedDuration || row->duration != labels_.duration())) {
                wanted.statedDuration = row->duration;
            }
            wanted.source = row->source.value_or(video.source);
            wanted.split = row->split.value_or(video.split);
            Digest digest;
            digest << row->duration.value_or(-1us).count() << row->source.value_or("")
                   << (row->split ? static_cast<int>(*row->split) : -1);
            if (ledger.isNews({VideoScope, 0, digest.value()})) {
                counts().updated += before_.video.id && wanted != video ? 1 : 0;
                video = wanted;
            }
        }
    }

    void mergeActions(const VideoRows& rows, RowLedger& ledger) {
        const auto contentOf = [](TimeRange range, const QString& text) {
            return ActionId::of(range.start.count(), range.end.count(), text);
        };
        QHash<QString, qsizetype> places;
        std::set<ActionId> contents;
        for (qsizetype i = 0; i < labels_.actions.size() && !rows.actions.empty(); ++i) {
            const Action& action = labels_.actions.at(i);
            places[action.name] = i;
            contents.insert(contentOf(action.range, action.text));
        }
        QHash<QString, const ActionRow*> seen;
        for (const ActionRow* row : rows.actions) {
            const ActionId content = contentOf(row->range, row->text);
            const QString name = row->id.isEmpty() ? visibleName('a', content) : row->id;
            if (const ActionRow* first = std::exchange(seen[name], row)) {
                if (contentOf(first->range, first->text) != content) {
                    outcome.skip(*rows.file, row->line,
                                 fill(Text::tr("The id “%1” is used on line %2 already."), name,
                                      first->line));
                }
                continue;
            }
            const Action action{ActionId::of(name), name, row->range, row->text};
            const bool news = ledger.isNews(digestOf(*row, name));
            const auto place = places.constFind(name);
            const bool known = place != places.constEnd();
            // EPIC-55 and EPIC-100 give the same action different ids.
            const bool present = known ? contentOf(labels_.actions.at(*place).range,
                                                   labels_.actions.at(*place).text) == content
                                       : contents.contains(content) &&
                                             (row->id.isEmpty() || !rows.file->source.isEmpty());
            if (present) {
                continue;
            }
            if (!news) {
                ++counts().kept;
            } else if (known) {
                labels_.actions[*place].range = row->range;
                labels_.actions[*place].text = row->text;
                ++counts().updated;
            } else {
                labels_.actions << action;
                ++counts().actions;
            }
            if (const auto stated = labels_.video.statedDuration;
                news && stated && row->range.end > std::max(*stated, labels_.footage.end())) {
                outcome.note({fill(Text::tr("“%1” ends after its video does, at %2 s. It is kept."),
                                   row->text, decimal(toSeconds(*stated), 2)),
                              {rows.file->path, row->line}});
            }
        }
    }

    void mergeTracks(const VideoRows& rows, RowLedger& ledger) {
        for (const TrackRows* track : rows.tracks) {
            mergeTrack(labels_, ledger, *track, *rows.file, outcome);
        }
    }

    /// Footage that arrives moves keys onto frames, and labels that arrive after their pairs give
    /// those something to rest on. Neither is a correction, so neither makes a pair stale.
    void keepPairsFresh(const Labels& withFootage) {
        const bool sameFrames =
            counts().files + counts().updated == 0 && before_.duration() == withFootage.duration();
        if (labels_.pairs.empty() || (sameFrames && counts().actions + counts().keys == 0)) {
            return;
        }
        const std::set<PairId> wasStale = stalePairs(before_);
        ClipContext earlier{-1};
        ClipContext now;
        for (Pair& pair : labels_.pairs) {
            if (wasStale.contains(pair.id)) {
                continue;
            }
            if (pair.clip != earlier.clip) {
                earlier = clipContext(withFootage, pair.clip);
                now = clipContext(labels_, pair.clip);
            }
            pair.digest = digestOf(pair.basis, withFootage, earlier);
            if (!isStale(pair, labels_, now)) {
                markFresh(pair, labels_, now);
            }
        }
    }

    void mergePairRows(const VideoRows& rows, RowLedger& ledger) {
        mergePairs(labels_, ledger, rows, ownerOf_, outcome);
    }

    Labels& labels_;
    ImportMemory& memory_;
    const VideoNews& news_;
    const std::function<VideoId(PairId)>& ownerOf_;
    const Labels before_;
};

} // namespace

void MergeOutcome::note(Notice notice) {
    if (notices.size() < 100) {
        notices.push_back(std::move(notice));
    }
}

void MergeOutcome::skip(const LabelFile& file, std::int64_t line, const QString& what) {
    ++counts.skipped;
    note({what, {file.path, line}});
}

MergeOutcome mergeNews(Labels& labels, ImportMemory& memory, const VideoNews& news,
                       const std::function<VideoId(PairId)>& ownerOf) {
    return VideoMerger(labels, memory, news, ownerOf).outcome;
}

} // namespace eagle
