#pragma once

// Reviewing a whole selection in one step.

#include "core/store/step.h"
#include "core/workflows/selection.h"

namespace eagle {

struct Verdict {
    std::optional<PairStatus> status;
    QString reason;
    std::optional<QString> note;
    bool refresh =
        false; ///< With an acceptance: stale pairs get the labels' numbers, and others are left.
    std::optional<bool> overrule; ///< Whether what the checks say of the pairs counts for nothing.
    bool unrepair = false;        ///< Repaired pairs get their earlier numbers again.
};

struct ReviewReport {
    std::int64_t selected = 0;
    std::int64_t changed = 0;
    std::int64_t acceptedBefore = 0;
    /// Stale, failing and rejected pairs are accepted only if the selection names them, by id or
    /// status.
    std::int64_t failingLeft = 0;
    std::int64_t staleLeft = 0;
    std::int64_t rejectedLeft = 0;
    bool inBulk = false;

    QString summary() const;
};

/// An acceptance of pairs that are not named by id is recorded as one in bulk. Throws Error if the
/// selection holds no pair.
ReviewReport reviewPairs(Project& project, const Author& author, const Selection& selection,
                         const Verdict& verdict, const Progress& progress = {});

/// Returns how many clips were selected. Throws Error if none was.
std::int64_t markSelectedClips(Project& project, const Author& author, const Selection& selection,
                               ClipState state);

} // namespace eagle
