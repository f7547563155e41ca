#include "core/workflows/track_edits.h"

#include "core/domain/error.h"
#include "core/tracks/corrections.h"

namespace eagle::edits {
namespace {

/// `pattern` takes the track's label.
Edit onTrack(const QString& pattern, const Track& track,
             std::function<void(Track&, const Footage&)> change) {
    return {fill(pattern, track.label),
            [id = track.id, change = std::move(change)](Labels& labels) {
                change(labels.at(id), labels.footage);
            }};
}

QString nextTrackName(const Labels& labels) {
    qlonglong highest = 0;
    for (const Track& track : labels.tracks) {
        highest = std::max<qlonglong>(highest, track.name.toInt());
    }
    while (labels.trackNamed(QString::number(++highest))) {
    }
    return QString::number(highest);
}

QString labelFrom(const QString& typed) {
    if (typed.trimmed().isEmpty()) {
        throw Error(Text::tr("A track needs a label."));
    }
    return typed.simplified();
}

void requireTwo(const Track& first, const Track& second) {
    if (first.id == second.id) {
        throw Error(Text::tr("Choose two different tracks."));
    }
}

} // namespace

Edit addTrack(TrackId id, const QString& label, Time time, const Box& box) {
    return {fill(Text::tr("Draw “%1”"), label), [=](Labels& labels) {
                Track track{id, nextTrackName(labels), labelFrom(label)};
                eagle::setBox(track, time, box, labels.footage);
                labels.tracks << track;
            }};
}

Edit deleteTrack(const Track& track) {
    return {fill(Text::tr("Delete track “%1”"), track.label), [id = track.id](Labels& labels) {
                requireUnlocked(labels.at(id));
                labels.tracks.removeIf([id](const Track& each) { return each.id == id; });
            }};
}

Edit renameTrack(const Track& track, const QString& label) {
    return onTrack(Text::tr("Rename “%1”"), track, [label](Track& t, const Footage&) {
        requireUnlocked(t);
        t.label = labelFrom(label);
    });
}

Edit lockTrack(const Track& track, bool locked) {
    return onTrack(locked ? Text::tr("Lock “%1”") : Text::tr("Unlock “%1”"), track,
                   [locked](Track& t, const Footage&) { t.locked = locked; });
}

Edit hideTrack(const Track& track, bool hidden) {
    return onTrack(hidden ? Text::tr("Hide “%1”") : Text::tr("Show “%1”"), track,
                   [hidden](Track& t, const Footage&) { t.hidden = hidden; });
}

Edit setBox(const Track& track, Time time, const Box& box) {
    return onTrack(Text::tr("Set the box of “%1”"), track,
                   [=](Track& t, const Footage& footage) { eagle::setBox(t, time, box, footage); });
}

Edit removeKey(const Track& track, Time time) {
    return onTrack(Text::tr("Delete a key of “%1”"), track,
                   [=](Track& t, const Footage& footage) { eagle::removeKey(t, time, footage); });
}

Edit setOutOfView(const Track& track, Time time) {
    return onTrack(Text::tr("Mark “%1” out of view"), track, [=](Track& t, const Footage& footage) {
        eagle::setOutOfView(t, time, footage);
    });
}

Edit setOccluded(const Track& track, Time time, bool occluded) {
    return onTrack(
        occluded ? Text::tr("Mark “%1” occluded") : Text::tr("Mark “%1” not occluded"), track,
        [=](Track& t, const Footage& footage) { eagle::setOccluded(t, time, occluded, footage); });
}

Edit deleteRange(const Track& track, TimeRange range) {
    return onTrack(
        Text::tr("Delete a range of “%1”"), track,
        [=](Track& t, const Footage& footage) { eagle::deleteRange(t, range, footage); });
}

Edit interpolateRange(const Track& track, TimeRange range) {
    return onTrack(Text::tr("Interpolate “%1”"), track, [=](Track& t, const Footage& footage) {
        eagle::interpolateRange(t, range, footage);
    });
}

Edit splitTrack(const Track& track, Time time, TrackId secondHalf) {
    return {fill(Text::tr("Split “%1”"), track.label),
            [id = track.id, time, secondHalf](Labels& labels) {
                Track second{secondHalf, nextTrackName(labels), labels.at(id).label};
                second.keys = splitOff(labels.at(id), time, labels.footage);
                labels.tracks << second;
            }};
}

Edit mergeTracks(const Track& kept, const Track& absorbed) {
    requireTwo(kept, absorbed);
    return {
        fill(Text::tr("Merge “%1” into “%2”"), absorbed.label, kept.label),
        [kept = kept.id, absorbed = absorbed.id](Labels& labels) {
            const Track other = labels.at(absorbed);
            if (!other.waiting.empty()) {
                throw Error(
                    fill(Text::tr("“%1” has keys that still wait for their video."), other.label),
                    {}, Text::tr("Import the video first."));
            }
            mergeInto(labels.at(kept), other, labels.footage);
            labels.tracks.removeIf([absorbed](const Track& each) { return each.id == absorbed; });
        }};
}

Edit swapTracks(const Track& first, const Track& second, Time time) {
    requireTwo(first, second);
    return {fill(Text::tr("Swap “%1” and “%2”"), first.label, second.label),
            [a = first.id, b = second.id, time](Labels& labels) {
                swapFrom(labels.at(a), labels.at(b), time, labels.footage);
            }};
}

} // namespace eagle::edits
