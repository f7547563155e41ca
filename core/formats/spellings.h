#pragma once

// Numbers and times as people and spreadsheets write them. Each function throws Error, without a
// place, for text that it cannot read or that could mean two things.

#include "core/domain/time.h"

namespace eagle {

/// "0.5", "0,5", "1,234.5", "1.234,5", "50%", "5e-1". "1,234" is read only if `decimalComma` is
/// set, which this does once it has seen a comma that can mean nothing else.
double parseNumber(const QString& text, bool& decimalComma);

/// Seconds as a number, "01:02.5", "0:01:02,50", "62.5 s", "1m2.5s", "PT1M2.5S" or "62500 ms",
/// from 0 to `longestVideo`.
Time parseTime(const QString& text, bool& decimalComma);
Time parseTime(const QString& text);

/// 1, 0, true, false, yes, no.
bool parseFlag(const QString& text);

} // namespace eagle
