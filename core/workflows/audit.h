#pragma once

#include "core/domain/progress.h"
#include "core/store/bulks.h"
#include "core/store/step.h"

namespace eagle {

/// Draws up to `count` more of a bulk acceptance's pairs at random for its audit, as one step, and
/// returns how many. A null id means the latest. Throws Error if there is none, or nothing is left.
std::int64_t drawAudit(Project& project, const Author& author, BulkId bulk, int count, int seed,
                       const Progress& progress = {});

/// Its number, size, author, time and selection.
QString bulkTitle(const Bulk& bulk);
/// How far its audit is, and what it has found.
QString auditSummary(const Bulk& bulk);

} // namespace eagle
