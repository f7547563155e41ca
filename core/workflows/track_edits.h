#pragma once

// The edits that a person makes to tracks. core/tracks/corrections.h says what each does to keys.

#include "core/workflows/editing.h"

namespace eagle::edits {

/// The caller draws the id, so that it can select the new track. It gets the next free number as
/// its visible id.
Edit addTrack(TrackId id, const QString& label, Time time, const Box& box);
Edit deleteTrack(const Track& track);
Edit renameTrack(const Track& track, const QString& label);
Edit lockTrack(const Track& track, bool locked);
Edit hideTrack(const Track& track, bool hidden);

Edit setBox(const Track& track, Time time, const Box& box);
Edit removeKey(const Track& track, Time time);
Edit setOutOfView(const Track& track, Time time);
Edit setOccluded(const Track& track, Time time, bool occluded);

Edit deleteRange(const Track& track, TimeRange range);
Edit interpolateRange(const Track& track, TimeRange range);

/// The first half keeps the track's ids; the second gets `secondHalf`.
Edit splitTrack(const Track& track, Time time, TrackId secondHalf);
Edit mergeTracks(const Track& kept, const Track& absorbed);
Edit swapTracks(const Track& first, const Track& second, Time time);

} // namespace eagle::edits
