#include "core/workflows/generate.h"

#include "core/domain/error.h"
#include "core/instruct/templates.h"
#include "core/workflows/editing.h"

namespace eagle {

QString GenerateReport::summary() const {
    QStringList parts{written > 0 ? fill(Text::tr("Pairs written: %1. Clips: %2."), written, clips)
                                  : Text::tr("No new pairs to write.")};
    if (removed > 0) {
        parts << fill(Text::tr("Unreviewed pairs removed because their labels are gone: %1."),
                      removed);
    }
    if (bareClips > 0) {
        parts << fill(Text::tr("Clips with no actions or tracks to ask about: %1."), bareClips);
    }
    if (cancelled) {
        parts << Text::tr("Stopped early: generate again for the rest.");
    }
    return parts.join(' ');
}

GenerateReport addTemplatePairs(Labels& labels, const Selection& selection) {

    const auto untouched = [&](const Pair& pair) {
        return pair.writer == templateWriter && pair.status == PairStatus::Pending &&
               pair.note.isEmpty() && !pair.bulk && selection.hasType(pair.type);
    };
    GenerateReport report;
    std::set<PairId> dropped;
    QList<Pair> added;
    for (const int clip : selection.clipsOf(labels)) {
        if (!labels.isUsable(clip)) {
            continue;
        }
        const std::span<const Pair> old = labels.pairsOf(clip);
        const QList<Pair> fresh = templatePairs(labels, clip);
        report.bareClips += fresh.empty() ? 1 : 0;
        const qsizetype before = added.size();
        std::int64_t position = old.empty() ? 0 : old.back().position + 1;
        for (Pair pair : fresh) {
            const auto same = std::ranges::find(old, pair.id, &Pair::id);
            const bool asked = std::ranges::any_of(old, [&](const Pair& other) {
                return !untouched(other) && other.question == pair.question;
            });
            pair.position = same == old.end() ? position++ : same->position;
            if (selection.hasType(pair.type) &&
                (same == old.end() ? !asked : untouched(*same) && *same != pair)) {
                dropped.insert(pair.id);
                added << pair;
            }
        }
        for (const Pair& pair : old) {
            if (untouched(pair) && std::ranges::count(fresh, pair.id, &Pair::id) == 0) {
                dropped.insert(pair.id);
                ++report.removed;
            }
        }
        report.clips += added.size() > before ? 1 : 0;
    }
    report.written = added.size();
    labels.pairs.removeIf([&](const Pair& pair) { return dropped.contains(pair.id); });
    labels.pairs << added;
    labels.sort();
    return report;
}

GenerateReport generatePairs(Project& project, const Author& author, const Selection& selection,
                             const Progress& progress) {
    GenerateReport total;
    Step step(project, Text::tr("Generate pairs"), author, Step::Size::Batches);
    const std::vector<VideoEntry> videos = selection.videosOf(project);
    try {
        double done = 0;
        for (const VideoEntry& entry : videos) {
            progress.report(done++, double(videos.size()));
            GenerateReport report;
            changeVideo(step, entry.video.id,
                        [&](Labels& labels) { report = addTemplatePairs(labels, selection); });
            total.written += report.written;
            total.removed += report.removed;
            total.clips += report.clips;
            total.bareClips += report.bareClips;
        }
    } catch (const Cancelled&) {
        total.cancelled = true;
    }
    step.finish();
    return total;
}

} // namespace eagle
