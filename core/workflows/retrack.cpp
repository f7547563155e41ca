#include "core/workflows/retrack.h"

#include "core/domain/error.h"
#include "core/media/footage_reader.h"
#include "core/tracks/corrections.h"
#include "core/tracks/interpolation.h"
#include "core/tracks/quick_tracker.h"

namespace eagle {

QString RetrackReport::summary() const {
    QStringList parts{
        fill(Text::tr("Followed “%1” through %2 frames."), result.track.label, result.followed)};
    if (!result.lost.empty()) {
        QStringList gaps;
        for (const TimeRange& gap :
             std::span(result.lost).first(std::min<std::size_t>(3, result.lost.size()))) {
            gaps << fill(Text::tr("%1 to %2"), clockText(gap.start), clockText(gap.end));
        }
        parts << fill(Text::tr("It was not found, and is left out of view, from %1."),
                      gaps.join(Text::tr(" and from ")) + (result.lost.size() > 3 ? ", …" : ""));
    }
    if (result.keptImported > 1) {
        parts << fill(Text::tr("%1 imported keys were kept; --replace-imported lets them go."),
                      result.keptImported);
    }
    return parts.join(' ');
}

RetrackReport followTrack(const Labels& labels, TrackId track, const RetrackOptions& options,
                          const Progress& progress) {
    const Track original = Labels(labels).at(track);
    FootageReader reader(labels.footage);
    const QSize size = labels.footage.empty() ? QSize()
                                              : fittedInto(labels.footage.files().front().size,
                                                           QuickTracker::largestPicture);
    const auto pictures = [&](FrameNumber frame) {
        return reader.walkTo(frame, size, progress).toImage();
    };
    const Retracked result = retrack(original, labels.footage, options, pictures, progress);

    const auto change = [original, range = options.range,
                         keys = result.track.keys](Labels& current) {
        Track& now = current.at(original.id);
        requireUnlocked(now);
        if (now.keys == original.keys) {
            now.keys = keys;
            return;
        }
        const auto within = [&](const Track& whole) {
            const auto inside = keysIn(whole, range, current.footage);
            return whole.keys.mid(inside.start, inside.length());
        };
        if (within(now) != within(original)) {
            throw Error(fill(Text::tr("“%1” was corrected while the tracker ran, so the tracker's "
                                      "result was dropped."),
                             now.label),
                        {}, Text::tr("Re-track it again."));
        }
        replaceRange(now, range, within({.keys = keys}), current.footage);
    };
    return {result, {fill(Text::tr("Re-track “%1”"), original.label), change}};
}

} // namespace eagle
