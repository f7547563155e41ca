#include "core/tracks/corrections.h"

#include "core/domain/error.h"
#include "core/tracks/interpolation.h"

namespace eagle {
namespace {

constexpr TimeRange allTime{-1s, 2 * longestVideo};

Key gapKey(Time time, Origin origin) {
    return {.time = time, .visible = false, .origin = origin};
}

Key keyFrom(const Position& position, Time time) {
    return {time, position.box, true, position.occluded, position.origin};
}

TimeRange snapped(TimeRange range, const Footage& footage) {
    return {footage.snap(range.start), footage.snap(range.end)};
}

/// The track within `range` as keys that stand alone: in view, they start on its first frame and
/// end on its last.
QList<Key> excerpt(const Track& track, TimeRange range, const Footage& footage) {
    range = snapped(range, footage);
    if (range.empty()) {
        return {};
    }
    const auto inside = keysIn(track, range, footage);
    QList<Key> keys = track.keys.mid(inside.start, inside.length());
    if (const auto first = positionAt(track, range.start, footage); first && !first->onKey) {
        keys.prepend(keyFrom(*first, range.start));
    }
    const Time lastFrame = footage.step(range.end, -1);
    if (const auto last = positionAt(track, lastFrame, footage);
        last && !last->onKey && lastFrame > range.start) {
        keys.append(keyFrom(*last, lastFrame));
    }
    return keys;
}

/// Appends an excerpt, with a gap before it unless it starts on the very next frame.
void appendExcerpt(QList<Key>& keys, const QList<Key>& next, const Footage& footage) {
    if (!keys.empty() && !next.empty() && keys.constLast().visible) {
        const Time following = footage.step(keys.constLast().time, 1);
        // Without footage, a frame's length forward and back gives the same time exactly.
        if (following < footage.snap(next.first().time)) {
            keys << gapKey(following, Origin::Interpolated);
        }
    }
    keys << next;
}

bool samePlace(const Position& a, const Position& b) {
    const double apart = std::abs(a.box.x - b.box.x) + std::abs(a.box.y - b.box.y) +
                         std::abs(a.box.w - b.box.w) + std::abs(a.box.h - b.box.h);
    return apart < 1e-12 && a.occluded == b.occluded &&
           (a.origin == Origin::Guess) == (b.origin == Origin::Guess);
}

void putKey(Track& track, const Key& key, const Footage& footage) {
    const auto here = keysIn(track, {key.time, key.time}, footage).start;
    while (here < track.keys.size() && footage.snap(track.keys.at(here).time) == key.time) {
        track.keys.removeAt(here);
    }
    track.keys.insert(here, key);
}

Position requireInView(const Track& track, Time time, const Footage& footage) {
    const auto position = positionAt(track, time, footage);
    if (!position) {
        throw Error(fill(Text::tr("“%1” is not in view at %2."), track.label, clockText(time)), {},
                    Text::tr("Draw its box there first."));
    }
    return *position;
}

} // namespace

void requireUnlocked(const Track& track) {
    if (track.locked) {
        throw Error(fill(Text::tr("“%1” is locked."), track.label), {},
                    Text::tr("Unlock it first."));
    }
}

void setBox(Track& track, Time time, const Box& box, const Footage& footage) {
    requireUnlocked(track);
    const auto old = positionAt(track, time, footage);
    putKey(track, {footage.snap(time), box, true, old && old->occluded, Origin::Person}, footage);
}

void removeKey(Track& track, Time time, const Footage& footage) {
    requireUnlocked(track);
    time = footage.snap(time);
    if (track.keys.removeIf([&](const Key& key) { return footage.snap(key.time) == time; }) == 0) {
        throw Error(fill(Text::tr("“%1” has no key on this frame."), track.label));
    }
}

void setOutOfView(Track& track, Time time, const Footage& footage) {
    requireUnlocked(track);
    requireInView(track, time, footage);
    time = footage.snap(time);
    const Time previous = footage.step(time, -1);
    if (const auto before = positionAt(track, previous, footage); before && !before->onKey) {
        putKey(track, keyFrom(*before, previous), footage);
    }
    putKey(track, gapKey(time, Origin::Person), footage);
}

void setOccluded(Track& track, Time time, bool occluded, const Footage& footage) {
    requireUnlocked(track);
    const Position position = requireInView(track, time, footage);
    putKey(track, {footage.snap(time), position.box, true, occluded, Origin::Person}, footage);
}

void replaceRange(Track& track, TimeRange range, const QList<Key>& keys, const Footage& footage) {
    QList<Key> joined = excerpt(track, {allTime.start, range.start}, footage);
    appendExcerpt(joined, keys, footage);
    appendExcerpt(joined, excerpt(track, {range.end, allTime.end}, footage), footage);
    const Track before = track;
    track.keys = joined;
    // A key that was added beside the range is not needed if the line runs through it anyway.
    for (const Time edge : {footage.step(range.start, -1), footage.snap(range.end)}) {
        const auto old = positionAt(before, edge, footage);
        Track without = track;
        without.keys.removeIf([edge](const Key& key) { return key.time == edge; });
        if (const auto now = positionAt(without, edge, footage);
            old && !old->onKey && now && samePlace(*old, *now)) {
            track = without;
        }
    }
}

void deleteRange(Track& track, TimeRange range, const Footage& footage) {
    requireUnlocked(track);
    const bool inside = !track.keys.empty() &&
                        footage.snap(track.keys.constFirst().time) < footage.snap(range.start) &&
                        footage.snap(track.keys.constLast().time) >= footage.snap(range.end);
    if (snapped(range, footage).empty()) {
        throw Error(Text::tr("The range holds no frame."));
    }
    // The gap is a person's, so that no tracker fills it again.
    replaceRange(track, range,
                 inside ? QList{gapKey(footage.snap(range.start), Origin::Person)} : QList<Key>{},
                 footage);
}

void interpolateRange(Track& track, TimeRange range, const Footage& footage) {
    requireUnlocked(track);
    range = snapped(range, footage);
    if (!positionAt(track, range.end, footage)) {
        range.end = footage.step(range.end, -1);
    }
    if (range.empty()) {
        throw Error(Text::tr("The range is too short to interpolate."));
    }
    QList<Key> ends;
    for (const Time time : {range.start, range.end}) {
        const Position position = requireInView(track, time, footage);
        ends << Key{time, position.box, true, position.occluded, Origin::Person};
    }
    const auto inside = keysIn(track, range, footage);
    track.keys.remove(inside.start, inside.length());
    for (const Key& key : std::as_const(ends)) {
        putKey(track, key, footage);
    }
}

QList<Key> splitOff(Track& track, Time time, const Footage& footage) {
    requireUnlocked(track);
    const QList<Key> first = excerpt(track, {allTime.start, time}, footage);
    QList<Key> second = excerpt(track, {time, allTime.end}, footage);
    if (std::ranges::none_of(first, &Key::visible) || std::ranges::none_of(second, &Key::visible)) {
        throw Error(
            fill(Text::tr("“%1” lies wholly on one side of %2, so there is nothing to split."),
                 track.label, clockText(time)));
    }
    track.keys = first;
    return second;
}

void mergeInto(Track& track, const Track& other, const Footage& footage) {
    requireUnlocked(track);
    requireUnlocked(other);
    QList<Key> joined;
    Time done = allTime.start;
    const auto stretches = presenceIn(track, allTime, footage);
    for (auto stretch = stretches.begin(); stretch != stretches.end(); ++stretch) {
        TimeRange own = stretch->range;
        while (stretch + 1 != stretches.end() && stretch[1].range.start == own.end) {
            own.end = (++stretch)->range.end;
        }
        appendExcerpt(joined, excerpt(other, {done, own.start}, footage), footage);
        appendExcerpt(joined, excerpt(track, own, footage), footage);
        done = own.end;
    }
    appendExcerpt(joined, excerpt(other, {done, allTime.end}, footage), footage);
    track.keys = joined;
}

void swapFrom(Track& first, Track& second, Time time, const Footage& footage) {
    requireUnlocked(first);
    requireUnlocked(second);
    const TimeRange rest{time, allTime.end};
    const QList<Key> firstRest = excerpt(first, rest, footage);
    replaceRange(first, rest, excerpt(second, rest, footage), footage);
    replaceRange(second, rest, firstRest, footage);
}

std::optional<Box> nearestBox(const Track& track, Time time) {
    const auto nearest = std::ranges::min_element(track.keys, {}, [&](const Key& key) {
        return std::pair(!key.visible, std::chrono::abs(key.time - time));
    });
    return nearest != track.keys.end() && nearest->visible ? std::optional(nearest->box)
                                                           : std::nullopt;
}

} // namespace eagle
