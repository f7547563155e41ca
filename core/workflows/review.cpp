#include "core/workflows/review.h"

#include "core/domain/error.h"
#include "core/instruct/staleness.h"
#include "core/workflows/review_edits.h"

namespace eagle {

QString ReviewReport::summary() const {
    const QString done = fill(Text::tr("Pairs reviewed: %1."), changed);
    return staleLeft + rejectedLeft == 0
               ? done
               : fill(Text::tr("%1 Left as they were: %2 stale, %3 rejected."), done, staleLeft,
                      rejectedLeft);
}

ReviewReport reviewPairs(Project& project, const Author& author, const Selection& selection,
                         const Verdict& verdict, const Progress& progress) {
    const QStringList names{Text::tr("Reopen selected pairs"), Text::tr("Accept selected pairs"),
                            Text::tr("Reject selected pairs")};
    Step step(project,
              verdict.status ? names[static_cast<int>(*verdict.status)]
                             : Text::tr("Note on selected pairs"),
              author, Step::Size::Batches);
    const bool sweeping = verdict.status == PairStatus::Accepted && selection.pairIds.empty();
    const bool spareStale = sweeping && !selection.stale;
    const bool spareRejected = sweeping && !selection.namesStatus();
    const std::vector<VideoEntry> videos = selection.videosOf(project);
    ReviewReport total;
    double done = 0;
    for (const VideoEntry& entry : videos) {
        progress.report(done++, double(videos.size()));
        ReviewReport report;
        changeVideo(step, entry.video.id, [&](Labels& labels) {
            const std::set<PairId> stale = stalePairs(labels);
            QList<Pair> chosen;
            for (const Pair* pair : selection.pairsOf(labels)) {
                chosen << *pair;
            }
            report.rejectedLeft = chosen.removeIf([&](const Pair& pair) {
                return spareRejected && pair.status == PairStatus::Rejected;
            });
            report.staleLeft = chosen.removeIf(
                [&](const Pair& pair) { return spareStale && stale.contains(pair.id); });
            report.changed = chosen.size();
            if (verdict.status) {
                edits::judgePairs(chosen, *verdict.status, verdict.reason).change(labels);
            }
            if (verdict.note) {
                edits::notePairs(chosen, *verdict.note).change(labels);
            }
        });
        total.changed += report.changed;
        total.rejectedLeft += report.rejectedLeft;
        total.staleLeft += report.staleLeft;
    }
    if (total.changed + total.staleLeft + total.rejectedLeft == 0) {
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
