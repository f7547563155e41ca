#include "core/instruct/audit.h"

#include <cmath>

namespace eagle {

void noteVerdict(Pair& pair) {
    if (pair.audit == Audit::None) {
        pair.bulk = {};
    } else if (pair.audit != Audit::Failed) { // An error that has been mended was still one.
        pair.audit = pair.status == PairStatus::Accepted   ? Audit::Passed
                     : pair.status == PairStatus::Rejected ? Audit::Failed
                                                           : Audit::Drawn;
    }
}

void noteCorrection(Pair& pair) {
    if (pair.audit == Audit::None) {
        pair.bulk = {};
    } else {
        pair.audit = Audit::Failed;
    }
}

ErrorRate errorRate(std::int64_t errors, std::int64_t judged) {
    constexpr double z = 1.959963984540054;
    const auto n = static_cast<double>(judged);
    const double rate = static_cast<double>(errors) / n;
    const double centre = rate + z * z / (2 * n);
    const double reach = z * std::sqrt(rate * (1 - rate) / n + z * z / (4 * n * n));
    const double scale = 1 + z * z / n;
    return {rate, std::max(0.0, (centre - reach) / scale), std::min(1.0, (centre + reach) / scale)};
}

} // namespace eagle
