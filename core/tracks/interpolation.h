#pragma once

// Where a track is at a given time. Keys and the asked time are both taken to their frames first,
// so the player, the model's samples and every export see the same box.

#include "core/domain/footage.h"
#include "core/domain/track.h"

namespace eagle {

/// How far from a sparse key a position can still be trusted.
constexpr Time trustedReach = 500ms;

struct Position {
    Box box;
    bool occluded = false;
    bool onKey = false;
    /// Too far from any key of a sparse source. Kept out of contexts, pairs and scores.
    bool guess = false;
    /// The key's origin; between keys, Tracker if a tracker made either, else Interpolated, or
    /// Guess between sparse keys.
    Origin origin = Origin::Interpolated;
};

/// Nothing before the first key, after the last, or in a gap.
std::optional<Position> positionAt(const Track& track, Time time, const Footage& footage);

/// The indexes of the keys on the frames from `range.start` up to, but without, `range.end`.
Range<qsizetype> keysIn(const Track& track, TimeRange range, const Footage& footage);
/// The key that counts on the frame at `time`, or null.
const Key* keyAt(const Track& track, Time time, const Footage& footage);
/// The frame time of the nearest key after (`direction` 1) or before (-1) the frame at `time`.
std::optional<Time> neighbourKey(const Track& track, Time time, int direction,
                                 const Footage& footage);

/// A stretch in which the track is in view.
struct Presence {
    TimeRange range;
    bool guess = false;
};
/// The stretches that overlap `range`, in order and not clamped to it.
std::vector<Presence> presenceIn(const Track& track, TimeRange range, const Footage& footage);

Box between(const Box& from, const Box& to, double share);
double overlapOverUnion(const Box& a, const Box& b);

} // namespace eagle
