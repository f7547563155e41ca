#pragma once

#include "core/demo/kitchen.h"
#include "core/domain/progress.h"
#include "core/store/step.h"

namespace eagle {

struct DemoOptions {
    std::uint32_t seed = 1;
    Time duration = 1min;
};

/// Creates a project, never over an existing one, with the drawn kitchen: its video beside the
/// project, actions, tracks with planted faults, and pending pairs. It leaves nothing if it throws.
std::vector<PlantedFault> createDemo(const QString& path, const Author& author,
                                     const DemoOptions& options, const Progress& progress = {});

/// Where the fault is and how to mend it.
QString hintFor(const PlantedFault& fault);

} // namespace eagle
