#include "core/workflows/import_merge.h"

#include "core/formats/registry.h"
#include "core/instruct/staleness.h"
#include "core/workflows/row_ledger.h"

#include <numeric>

namespace eagle {
namespace {

template <typename Row>
std::vector<const Row*> pointersTo(const std::vector<Row>& rows) {
    std::vector<const Row*> pointers(rows.size());
    std::iota(pointers.begin(), pointers.end(), rows.data());
    return pointers;
}

class VideoMerger {
public:
    VideoMerger(Labels& labels, ImportMemory& memory, const VideoNews& news,
                const std::function<VideoId(PairId)>& ownerOf)
        : labels_(labels), memory_(memory), news_(news), ownerOf_(ownerOf), before_(labels) {
        if (!labels_.video.id) {
            labels_.video = {.id = VideoId::of(news.name), .name = news.name};
            ++counts().videos;
        }
        mergeDescription(labels_.video, memory_, news_, outcome);
        mergeFiles(labels_, news_, outcome);
        forEachSource(&VideoMerger::mergeVideo);
        if (news.split) {
            labels_.video.split = *news.split;
            labels_.video.splitIsDrawn = false;
        }
        counts().updated += before_.video.id && labels_.video != before_.video ? 1 : 0;
        const auto* recipe = recipeFor(labels_.video.task, *news.recipes);
        labels_.recipe = recipe ? recipe->second : QStringList();
        labels_.sort();

        Labels withFootage = labels_;
        withFootage.video = before_.video;
        withFootage.video.statedDuration = labels_.video.statedDuration;
        withFootage.recipe = before_.recipe;
        if (labels_.video.redacted != before_.video.redacted) {
            takeOutRedacted();
        }
        forEachSource(&VideoMerger::mergeActionRows);
        settleSteps(labels_);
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

    void mergeVideo(const VideoRows& rows, RowLedger& ledger) {
        mergeVideoRows(labels_, ledger, rows, news_, outcome);
    }

    /// Ego4D's labels that came before its metadata, unless a person has worked on them.
    void takeOutRedacted() {
        const auto saidByEgo4d = [&](const RowDigest& row) {
            return std::ranges::any_of(formats(), [&](const Format& format) {
                const auto said =
                    memory_.find({row.scope, row.item, Id<void>::of(format.name).value});
                return format.name.startsWith(ego4dSource) && said != memory_.end() &&
                       said->second == row.digest;
            });
        };
        counts().redacted += labels_.actions.removeIf([&](const Action& action) {
            return isBlanked(action.range, labels_.video) &&
                   saidByEgo4d(digestOf(rowOf(action, {}), action.name));
        });
        counts().redacted += labels_.pairs.removeIf([&](const Pair& p) {
            const PairRow row{{}, p.clip, p.question, p.answer, {}, p.type, p.status, p.note};
            const auto content = PairId::of(labels_.video.name, p.clip, p.question, p.answer);
            return labels_.isRedacted(p.clip) && saidByEgo4d(digestOf(row, content.value));
        });
    }

    void mergeActionRows(const VideoRows& rows, RowLedger& ledger) {
        mergeActions(labels_, ledger, rows, outcome);
        for (const PackedInstants* instants : rows.instants) {
            const std::vector<ActionRow> unpacked = instants->rows();
            mergeActions(labels_, ledger, {.file = rows.file, .actions = pointersTo(unpacked)},
                         outcome);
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
        std::vector<PairRow> asked;
        for (const QueryRow* query : rows.queries) {
            if (const auto row = pairOfQuery(*query, labels_)) {
                asked.push_back(*row);
            } else {
                ++counts().redacted;
            }
        }
        mergePairs(labels_, ledger, {.file = rows.file, .pairs = pointersTo(asked)}, ownerOf_,
                   outcome);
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

void MergeOutcome::note(const LabelFile& file, std::int64_t line, const QString& what) {
    note({what, {file.path, line > 0 ? std::optional(line) : std::nullopt}});
}

void MergeOutcome::skip(const LabelFile& file, std::int64_t line, const QString& what) {
    ++counts.skipped;
    note(file, line, what);
}

MergeOutcome mergeNews(Labels& labels, ImportMemory& memory, const VideoNews& news,
                       const std::function<VideoId(PairId)>& ownerOf) {
    return VideoMerger(labels, memory, news, ownerOf).outcome;
}

} // namespace eagle
