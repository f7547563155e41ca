#pragma once

#include "core/instruct/checks.h"

#include <map>

namespace eagle {

/// From this weight on, a pair has been found wrong, repaired, outdated or drawn for an audit.
constexpr int seriousDoubt = 24;

/// A rejected pair has none, and an accepted one only if it is stale, fails or awaits its audit.
Doubt doubtOf(const Pair& pair, const PairCheck& check, bool stale);

/// Of the pairs of `labels` that have any: all, or those of one clip.
std::map<PairId, Doubt> doubtsOf(const Labels& labels, std::optional<int> clip = {});

} // namespace eagle
