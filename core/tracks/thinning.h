#pragma once

#include "core/domain/track.h"

#include <functional>
#include <span>

namespace eagle {

/// No edge of a box moves by more than this share of the picture when keys are thinned.
constexpr double thinningTolerance = 0.008;

/// Reduces a box on every frame to keys that a person can edit. Kept are both sides of every gap
/// and change of occlusion, whatever `mustKeep` names by index, a key at least once a second, and
/// as many more as `tolerance` needs.
QList<Key> thinned(std::span<const Key> keys, double tolerance,
                   const std::function<bool(std::size_t)>& mustKeep = {});

} // namespace eagle
