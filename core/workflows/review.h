#pragma once

// Reviewing a whole selection in one step.

#include "core/store/step.h"
#include "core/workflows/selection.h"

namespace eagle {

struct Verdict {
    std::optional<PairStatus> status;
    QString reason;
    std::optional<QString> note;
};

struct ReviewReport {
    std::int64_t changed = 0;
    /// Stale and rejected pairs are accepted only when the selection names them, by id or status.
    std::int64_t staleLeft = 0;
    std::int64_t rejectedLeft = 0;

    QString summary() const;
};

/// Throws Error if the selection holds no pair.
ReviewReport reviewPairs(Project& project, const Author& author, const Selection& selection,
                         const Verdict& verdict, const Progress& progress = {});

/// Returns how many clips were selected. Throws Error if none was.
std::int64_t markSelectedClips(Project& project, const Author& author, const Selection& selection,
                               ClipState state);

} // namespace eagle
