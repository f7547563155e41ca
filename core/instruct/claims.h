#pragma once

#include "core/domain/time.h"

#include <QPointF>

#include <optional>
#include <vector>

namespace eagle {

/// A time, an interval or a point that a text states. Times count from the clip's start.
struct Claim {
    qsizetype at = 0; ///< Where it stands in the text.
    qsizetype length = 0;
    /// An instant has no length. A point has the time that stands nearest in its sentence, if any.
    std::optional<TimeRange> time;
    std::optional<QPointF> point;
};

/// In order of place. Knows "at 5 s", "00:05", "from 3.66 to 5.0 seconds", "between 3.66 and 5.0
/// seconds", "3.66-5.0 s", "[3.66, 5.0] seconds", "<3.66,5.0>", "(0.2, 0.57)" and "[5.0, 0.2,
/// 0.57]". A length, as in "for 3 seconds", is no claim.
std::vector<Claim> claimsIn(const QString& text);

} // namespace eagle
