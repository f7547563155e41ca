#include "core/tracks/interpolation.h"

#include <cmath>

namespace eagle {
namespace {

auto frameTimeIn(const Footage& footage) {
    return [&footage](const Key& key) { return footage.snap(key.time); };
}

Range<qsizetype> keysOnFrame(const Track& track, Time snapped, const Footage& footage) {
    const auto found = std::ranges::equal_range(track.keys, snapped, {}, frameTimeIn(footage));
    return {found.begin() - track.keys.begin(), found.end() - track.keys.begin()};
}

/// Labels finer than the footage put several keys on one frame. A person's counts, else the
/// nearest.
const Key& decidingKey(const Track& track, Range<qsizetype> keys, Time snapped) {
    return *std::ranges::min_element(
        track.keys.begin() + keys.start, track.keys.begin() + keys.end, {}, [&](const Key& key) {
            return std::pair(key.origin != Origin::Person, std::chrono::abs(key.time - snapped));
        });
}

bool isSparse(const Key& key) {
    return key.origin == Origin::Sparse || key.origin == Origin::Guess;
}

/// The times, between key `index` and the next, that are too far from any real key.
TimeRange guessedAfter(const Track& track, qsizetype index) {
    const QList<Key>& keys = track.keys;
    const bool joined = index + 1 < keys.size() && keys[index + 1].visible;
    if (!isSparse(keys[index]) && !(joined && isSparse(keys[index + 1]))) {
        return {};
    }
    TimeRange guessed{Time::min() / 2, Time::max() / 2};
    const auto proves = [](const Key& key) { return key.origin != Origin::Guess; };
    for (auto i = index;
         i >= 0 && keys[i].visible && keys[index].time - keys[i].time <= trustedReach; --i) {
        if (proves(keys[i])) {
            guessed.start = keys[i].time + trustedReach + 1us;
            break;
        }
    }
    for (auto i = index + 1;
         i < keys.size() && keys[i].visible && keys[i].time - keys[index + 1].time <= trustedReach;
         ++i) {
        if (proves(keys[i])) {
            guessed.end = keys[i].time - trustedReach;
            break;
        }
    }
    return guessed;
}

} // namespace

Box between(const Box& from, const Box& to, double share) {
    // A centre has no size to blend with: growing from nothing would invent one.
    const bool sized = from.hasSize() && to.hasSize();
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
            sized ? std::lerp(from.w, to.w, share) : 0, sized ? std::lerp(from.h, to.h, share) : 0};
}

double overlapOverUnion(const Box& a, const Box& b) {
    const QRectF common = a.rect() & b.rect();
    const double shared = common.width() * common.height();
    return shared > 0 ? shared / (a.w * a.h + b.w * b.h - shared) : 0;
}

const Key* keyAt(const Track& track, Time time, const Footage& footage) {
    const Time snapped = footage.snap(time);
    const auto keys = keysOnFrame(track, snapped, footage);
    return keys.empty() ? nullptr : &decidingKey(track, keys, snapped);
}

std::optional<Position> positionAt(const Track& track, Time time, const Footage& footage) {
    time = footage.snap(time);
    const auto here = keysOnFrame(track, time, footage);
    if (!here.empty()) {
        const Key& key = decidingKey(track, here, time);
        if (!key.visible) {
            return std::nullopt;
        }
        const bool guess = key.origin == Origin::Guess &&
                           guessedAfter(track, &key - track.keys.constData()).contains(key.time);
        return Position{key.box, key.occluded, true, guess, key.origin};
    }
    if (here.start == 0 || here.start == track.keys.size() || !track.keys[here.start - 1].visible) {
        return std::nullopt;
    }
    const Key& before = track.keys[here.start - 1];
    const Key& after = track.keys[here.start];
    Position position{before.box, before.occluded};
    if (after.visible) {
        const Time from = footage.snap(before.time);
        position.box = between(before.box, after.box,
                               toSeconds(time - from) / toSeconds(footage.snap(after.time) - from));
    }
    position.guess = guessedAfter(track, here.start - 1).contains(time);
    if (isSparse(before) || (after.visible && isSparse(after))) {
        position.origin = Origin::Guess;
    } else if (before.origin == Origin::Tracker ||
               (after.visible && after.origin == Origin::Tracker)) {
        position.origin = Origin::Tracker;
    }
    return position;
}

Range<qsizetype> keysIn(const Track& track, TimeRange range, const Footage& footage) {
    const auto firstFrom = [&](Time time) {
        return std::ranges::lower_bound(track.keys, footage.snap(time), {}, frameTimeIn(footage)) -
               track.keys.begin();
    };
    return {firstFrom(range.start), firstFrom(range.end)};
}

std::optional<Time> neighbourKey(const Track& track, Time time, int direction,
                                 const Footage& footage) {
    const auto here = keysOnFrame(track, footage.snap(time), footage);
    const qsizetype index = direction > 0 ? here.end : here.start - 1;
    if (index < 0 || index >= track.keys.size()) {
        return std::nullopt;
    }
    return footage.snap(track.keys[index].time);
}

std::vector<Presence> presenceIn(const Track& track, TimeRange range, const Footage& footage) {
    std::vector<Presence> stretches;
    const auto add = [&](TimeRange part, bool guess) {
        if (part.empty() || !part.overlaps(range)) {
            return;
        }
        if (!stretches.empty() && stretches.back().range.end == part.start &&
            stretches.back().guess == guess) {
            stretches.back().range.end = part.end;
        } else {
            stretches.push_back({part, guess});
        }
    };
    const auto keys = keysIn(track, range, footage);
    for (auto i = std::max<qsizetype>(0, keys.start - 1); i < keys.end; ++i) {
        if (!track.keys[i].visible) {
            continue;
        }
        const Time start = footage.snap(track.keys[i].time);
        const TimeRange segment{start, i + 1 < track.keys.size()
                                           ? footage.snap(track.keys[i + 1].time)
                                           : footage.step(start, 1)};
        const TimeRange guessed = guessedAfter(track, i).clampedTo(segment);
        if (guessed.empty()) {
            add(segment, false);
        } else {
            add({segment.start, guessed.start}, false);
            add(guessed, true);
            add({guessed.end, segment.end}, false);
        }
    }
    return stretches;
}

} // namespace eagle
