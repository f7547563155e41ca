#pragma once

#include "core/instruct/clip_context.h"

namespace eagle {

/// What a pair that no template wrote rests on, going by its text: the actions that it words or
/// times, and the tracks that it names or points at.
QList<Fact> basisFromText(const Pair& pair, const Labels& labels, const ClipContext& context);

} // namespace eagle
