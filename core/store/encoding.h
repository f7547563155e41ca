#pragma once

// Values that the project holds as blobs. Internal to core/store.

#include "core/domain/footage.h"
#include "core/domain/pair.h"
#include "core/store/imported_row.h"

namespace eagle {

QByteArray toBlob(const QList<Fact>& basis);
QList<Fact> basisFromBlob(const QByteArray& blob);

QByteArray toBlob(const std::vector<RowDigest>& rows);
std::vector<RowDigest> rowsFromBlob(const QByteArray& blob);

QByteArray toBlob(const QList<TimeRange>& ranges);
QList<TimeRange> rangesFromBlob(const QByteArray& blob);

QByteArray toBlob(const FrameTimes& frames);
/// Throws Error if the blob is damaged.
FrameTimes frameTimesFromBlob(const QByteArray& blob, Time duration);

} // namespace eagle
