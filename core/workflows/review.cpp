#include "core/workflows/review.h"

#include "core/domain/error.h"
#include "core/instruct/repair.h"
#include "core/instruct/staleness.h"
#include "core/store/bulks.h"
#include "core/workflows/review_edits.h"

namespace eagle {
namespace {

/// Takes out of `chosen` what an acceptance in bulk leaves alone, and counts that.
void spareDoubtful(QList<Pair>& chosen, const Labels& labels, const Selection& selection,
                   ReviewReport& report) {
    ClipContext context{-1};
    chosen.removeIf([&](const Pair& pair) {
        if (pair.clip != context.clip) {
            context = clipContext(labels, pair.clip);
        }
        const bool stale = isStale(pair, labels, context);
        std::int64_t* const left =
            pair.status == PairStatus::Rejected && !selection.namesStatus() ? &report.rejectedLeft
            : stale && !selection.stale                                     ? &report.staleLeft
            : pair.status == PairStatus::Accepted && !stale                 ? &report.acceptedBefore
            : !selection.failing && !checkPair(pair, labels, context).problems.empty()
                ? &report.failingLeft
                : nullptr;
        return left && ++*left > 0;
    });
}

/// Those of `chosen` that could be refreshed, as they are afterwards.
QList<Pair> refreshAll(const QList<Pair>& chosen, Labels& labels, ReviewReport& report) {
    QList<Pair> fresh;
    ClipContext context{-1};
    for (const Pair& pair : chosen) {
        if (pair.clip != context.clip) {
            context = clipContext(labels, pair.clip);
        }
        if (const auto now = refreshed(pair, labels, context)) {
            fresh << (labels.at(pair.id) = *now);
        } else if (pair.status != PairStatus::Rejected && isStale(pair, labels, context)) {
            ++report.staleLeft;
        }
    }
    return fresh;
}

ReviewReport reviewVideo(Labels& labels, const Selection& selection, const Verdict& verdict,
                         BulkId bulk) {
    ReviewReport report;
    QList<Pair> chosen;
    for (const Pair* pair : selection.pairsOf(labels)) {
        chosen << *pair;
    }
    report.selected = chosen.size();
    if (verdict.overrule) {
        edits::dismissProblems(chosen, *verdict.overrule).change(labels);
    }
    if (verdict.unrepair) {
        chosen.removeIf([](const Pair& pair) { return pair.answerWas.isEmpty(); });
        for (Pair& pair : chosen) {
            edits::unrepairPair(pair).change(labels);
            pair = labels.at(pair.id);
        }
    }
    if (verdict.refresh) {
        chosen = refreshAll(chosen, labels, report);
    } else if (bulk) {
        spareDoubtful(chosen, labels, selection, report);
    }
    report.changed = chosen.size();
    if (verdict.status) {
        edits::judgePairs(chosen, *verdict.status, verdict.reason).change(labels);
    }
    for (const Pair& before :
         bulk ? chosen : QList<Pair>()) { // Nobody has read it, so an audit goes on waiting.
        Pair& pair = labels.at(before.id);
        pair.audit = before.audit;
        pair.bulk = before.audit == Audit::None ? bulk : before.bulk;
    }
    if (verdict.note) {
        edits::notePairs(chosen, *verdict.note).change(labels);
    }
    return report;
}

} // namespace

QString ReviewReport::summary() const {
    QStringList parts{
        fill(inBulk ? Text::tr("Pairs accepted in bulk: %1.") : Text::tr("Pairs reviewed: %1."),
             changed)};
    if (staleLeft + rejectedLeft + failingLeft > 0) {
        parts << fill(Text::tr("Left as they were: %1 stale, %2 failing, %3 rejected."), staleLeft,
                      failingLeft, rejectedLeft);
    }
    if (acceptedBefore > 0) {
        parts << fill(Text::tr("Accepted before: %1."), acceptedBefore);
    }
    return parts.join(' ');
}

ReviewReport reviewPairs(Project& project, const Author& author, const Selection& selection,
                         const Verdict& verdict, const Progress& progress) {
    ReviewReport total{.inBulk =
                           verdict.status == PairStatus::Accepted && selection.pairIds.empty()};
    const QStringList names{Text::tr("Reopen selected pairs"), Text::tr("Accept selected pairs"),
                            Text::tr("Reject selected pairs")};
    const std::vector<VideoEntry> videos = selection.videosOf(project);
    const BulkId bulk =
        total.inBulk ? addBulk(project, author.name, selection.arguments().join(' ')) : BulkId{};
    Step step(project,
              total.inBulk     ? Text::tr("Accept pairs in bulk")
              : verdict.status ? names[static_cast<int>(*verdict.status)]
                               : Text::tr("Review selected pairs"),
              author, Step::Size::Batches);
    double done = 0;
    for (const VideoEntry& entry : videos) {
        progress.report(done++, double(videos.size()));
        ReviewReport report;
        changeVideo(step, entry.video.id, [&](Labels& labels) {
            report = reviewVideo(labels, selection, verdict, bulk);
        });
        using R = ReviewReport;
        for (const auto count : {&R::selected, &R::changed, &R::acceptedBefore, &R::failingLeft,
                                 &R::staleLeft, &R::rejectedLeft}) {
            total.*count += report.*count;
        }
    }
    if (total.selected == 0) {
        throw Error(Text::tr("The selection holds no pair."));
    }
    step.finish();
    return total;
}

std::int64_t markSelectedClips(Project& project, const Author& author, const Selection& selection,
                               ClipState state) {
    Step step(project, fill(Text::tr("Mark selected clips: %1"), titleOf(state)), author,
              Step::Size::Batches);
    std::int64_t total = 0;
    for (const VideoEntry& entry : selection.videosOf(project)) {
        std::vector<int> clips;
        changeVideo(step, entry.video.id, [&](Labels& labels) {
            clips = selection.clipsOf(labels);
            edits::markClips(clips, state).change(labels);
        });
        total += std::ssize(clips);
    }
    if (total == 0) {
        throw Error(Text::tr("The selection holds no clip."));
    }
    step.finish();
    return total;
}

} // namespace eagle
