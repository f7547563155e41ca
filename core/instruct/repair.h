#pragma once

// Putting the labels' numbers into a pair. Its words stay as they are. `context` is that of its
// clip.

#include "core/instruct/checks.h"

namespace eagle {

/// Pending, with the truth for the claims that fail and whose subject is certain, and with what it
/// said before. Nothing if there are none.
std::optional<Pair> repaired(const Pair& pair, const Labels& labels, const ClipContext& context);

/// A stale pair as it now has to read, if the labels' numbers alone have moved and every claim in
/// its answer can follow them. Otherwise nothing.
std::optional<Pair> refreshed(const Pair& pair, const Labels& labels, const ClipContext& context);

} // namespace eagle
