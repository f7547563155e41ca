#pragma once

// A person's corrections to tracks. Times mean their frames. Those that take a range or a time
// "from here on" leave the box on every other frame as it was, adding keys at the edges if need be.
// Each throws Error, changing nothing, if a track is locked or the correction makes no sense there.

#include "core/domain/footage.h"
#include "core/domain/track.h"

namespace eagle {

void requireUnlocked(const Track& track);

/// Puts a person's key on the frame, in place of any other.
void setBox(Track& track, Time time, const Box& box, const Footage& footage);
/// Removes the frame's key, and with it nothing else.
void removeKey(Track& track, Time time, const Footage& footage);
/// Opens a gap from this frame to the next key.
void setOutOfView(Track& track, Time time, const Footage& footage);
/// From this frame to the next key.
void setOccluded(Track& track, Time time, bool occluded, const Footage& footage);

/// Makes the range a gap.
void deleteRange(Track& track, TimeRange range, const Footage& footage);
/// Joins the boxes at the range's start and end by a straight line, as a person's.
void interpolateRange(Track& track, TimeRange range, const Footage& footage);

/// Removes the track from `time` on and returns the removed keys.
QList<Key> splitOff(Track& track, Time time, const Footage& footage);
/// Adds `other` to `track`. Where both are in view, `track` counts.
void mergeInto(Track& track, const Track& other, const Footage& footage);
/// Exchanges the two tracks from `time` on.
void swapFrom(Track& first, Track& second, Time time, const Footage& footage);

/// Puts `keys` in place of those in `range`. With no key on its first frame, the range starts as a
/// gap.
void replaceRange(Track& track, TimeRange range, const QList<Key>& keys, const Footage& footage);

/// The box of the nearest key in view, for a frame on which the track is absent.
std::optional<Box> nearestBox(const Track& track, Time time);

} // namespace eagle
