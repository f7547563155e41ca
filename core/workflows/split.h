#pragma once

// Giving videos a split, by a draw or by hand. Each is one step. Of a selection, only what selects
// videos counts.

#include "core/domain/error.h"
#include "core/store/step.h"
#include "core/workflows/selection.h"
#include "core/workflows/split_plan.h"

namespace eagle {

struct SplitReport {
    std::int64_t changed = 0;
    std::int64_t left = 0; ///< Without a split.
    QString summary;
    std::vector<Notice> warnings;
};

/// Never touches a split that a dataset or a person gave. Throws Error if videos lack a split and
/// none of them can be given one.
SplitReport drawSplits(Project& project, const Author& author, const Selection& selection,
                       const SplitRules& rules, const Progress& progress = {});

/// What is unset stays as it is.
struct Assignment {
    std::optional<Split> split;
    std::optional<QString> participant;
    std::optional<QString> place;
};
SplitReport assignVideos(Project& project, const Author& author, const Selection& selection,
                         const Assignment& assignment, const Progress& progress = {});

} // namespace eagle
