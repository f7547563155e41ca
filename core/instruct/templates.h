#pragma once

#include "core/instruct/clip_context.h"

namespace eagle {

/// Up to 19 pending pairs about one clip, stating only what its labels state. The same labels give
/// the same pairs, and a pair keeps its id when the labels that it speaks of are corrected.
QList<Pair> templatePairs(const Labels& labels, int clip);

/// The types that templates write, for lists to choose from.
const QStringList& pairTypes();

} // namespace eagle
