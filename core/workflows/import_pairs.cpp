#include "core/instruct/audit.h"
#include "core/instruct/staleness.h"
#include "core/workflows/import_merge.h"
#include "core/workflows/row_ledger.h"

#include <QHash>

namespace eagle {
namespace {

Pair updatedBy(const PairRow& row, Pair pair) {
    if (pair.clip != row.clip || pair.question != row.question) {
        pair.basis.clear();
    }
    if (pair.clip != row.clip || pair.question != row.question || pair.answer != row.answer) {
        pair.writer.clear();
        pair.questionWas.clear();
        pair.answerWas.clear();
        noteCorrection(pair);
    }
    if (row.status && std::exchange(pair.status, *row.status) != *row.status) {
        noteVerdict(pair);
    }
    pair.clip = row.clip;
    pair.question = row.question;
    pair.answer = row.answer;
    pair.type = row.type.value_or(pair.type);

    pair.note = row.note.value_or(pair.note);
    pair.reason = row.reason.value_or(pair.reason);
    return pair;
}

} // namespace

std::optional<PairRow> pairOfQuery(const QueryRow& query, const Labels& labels) {
    const Time length = labels.video.statedDuration ? labels.duration() : longestVideo;
    const auto partIn = [&](int clip) {
        return query.answer.clampedTo(labels.rules.range(clip, length));
    };
    int clip = labels.rules.clipAt(query.answer.start);
    clip += partIn(clip + 1).length() > partIn(clip).length() ? 1 : 0;
    if (labels.isRedacted(clip)) {
        return std::nullopt;
    }
    const TimeRange part = partIn(clip);
    const auto seconds = [&](Time time) {
        return decimal(toSeconds(time - clip * labels.rules.length), 2);
    };
    const QString when =
        seconds(part.start) == seconds(part.end)
            ? fill(QString("at %1 seconds"), seconds(part.start))
            : fill(QString("from %1 to %2 seconds"), seconds(part.start), seconds(part.end));
    QStringList beyond;
    if (query.answer.start < part.start - 5ms) {
        beyond << "begins before this clip";
    }
    if (std::min(query.answer.end, length) > part.end + 5ms) {
        beyond << (beyond.empty() ? "goes on after this clip" : "goes on after it");
    }
    return PairRow{.video = query.video,
                   .clip = clip,
                   .question = query.question,
                   .answer = beyond.empty()
                                 ? fill(QString("The answer can be seen %1."), when)
                                 : fill(QString("Part of the answer can be seen %1. It %2."), when,
                                        beyond.join(" and ")),
                   .type = "event_localization"};
}

void mergePairs(Labels& labels, RowLedger& ledger, const VideoRows& rows,
                const std::function<VideoId(PairId)>& ownerOf, MergeOutcome& outcome) {
    if (rows.pairs.empty()) {
        return;
    }
    QHash<QString, qsizetype> places;
    std::int64_t position = 0;
    const auto contentOf = [&](const auto& pair) {
        return PairId::of(labels.video.name, pair.clip, pair.question, pair.answer);
    };
    std::map<PairId, QString> namesByContent;
    for (qsizetype i = 0; i < labels.pairs.size(); ++i) {
        const Pair& pair = labels.pairs.at(i);
        places[pair.name] = i;
        namesByContent[contentOf(pair)] = pair.name;
        position = std::max(position, pair.position + 1);
    }
    const int clips =
        labels.video.statedDuration ? labels.clipCount() : labels.rules.clipAt(longestVideo);
    QHash<QString, const PairRow*> seen;
    std::set<qsizetype> rewritten;
    std::set<qsizetype> saidStale;
    for (const PairRow* row : rows.pairs) {
        if (row->clip >= clips) {
            outcome.skip(*rows.file, row->line,
                         fill(Text::tr("“%1” has no clip %2: its clips count from 0 to %3."),
                              labels.video.name, row->clip, clips - 1));
            continue;
        }
        const PairId content = contentOf(*row);
        QString name = !row->id.isEmpty()                 ? row->id
                       : namesByContent.contains(content) ? namesByContent[content]
                                                          : visibleName('q', content);
        if (const VideoId owner = places.contains(name) ? VideoId{} : ownerOf(PairId::of(name));
            owner && owner != labels.video.id) {
            name = labels.video.name + ':' + name;
            if (!places.contains(name)) {
                outcome.note({fill(Text::tr("Another video has a pair “%1”, so this one is “%2”."),
                                   row->id, name),
                              {rows.file->path, row->line}});
            }
        }
        if (const PairRow* first = std::exchange(seen[name], row)) {
            if (contentOf(*first) != content) {
                outcome.skip(
                    *rows.file, row->line,
                    fill(Text::tr("The id “%1” is used on line %2 already."), name, first->line));
            }
            continue;
        }
        const bool news =
            ledger.isNews(digestOf(*row, (row->id.isEmpty() ? content : PairId::of(name)).value));
        const qsizetype place = places.value(name, labels.pairs.size());
        const bool known = place < labels.pairs.size();
        const Pair old =
            known ? labels.pairs.at(place) : Pair{PairId::of(name), name, 0, position++};
        Pair pair = updatedBy(*row, old);
        if (pair == old) {
            continue;
        }
        if (!news) {
            ++outcome.counts.kept;
            continue;
        }
        ++(known ? outcome.counts.updated : outcome.counts.pairs);
        // New words or a new acceptance mean that somebody has looked at it.
        if (contentOf(pair) != contentOf(old) ||
            (pair.status == PairStatus::Accepted && old.status != pair.status)) {
            rewritten.insert(place);
        }
        if (!known && row->stale.value_or(false)) {
            saidStale.insert(place);
        }
        labels.pairs.resize(std::max(labels.pairs.size(), place + 1));
        labels.pairs[place] = std::move(pair);
    }
    // The clips' ends depend on the last pair where nothing else gives the video's length.
    Labels sorted = labels;
    sorted.sort();
    std::map<int, ClipContext> contexts;
    for (const qsizetype place : rewritten) {
        Pair& pair = labels.pairs[place];
        if (!contexts.contains(pair.clip)) {
            contexts[pair.clip] = clipContext(sorted, pair.clip);
        }
        markFresh(pair, sorted, contexts[pair.clip]);
        pair.digest ^= saidStale.contains(place) ? 1 : 0; // It was stale where it came from.
    }
}

} // namespace eagle
