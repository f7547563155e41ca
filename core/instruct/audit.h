#pragma once

// A bulk acceptance takes pairs unread. Its audit is a random sample of them that a person reads.

#include "core/domain/pair.h"

namespace eagle {

/// Records that a person has given the pair its present status.
void noteVerdict(Pair& pair);
/// Records that its words were found to need changing.
void noteCorrection(Pair& pair);

struct ErrorRate {
    double rate = 0;
    double low = 0;
    double high = 1;
};
/// With Wilson's 95% interval. `judged` is at least 1.
ErrorRate errorRate(std::int64_t errors, std::int64_t judged);

} // namespace eagle
