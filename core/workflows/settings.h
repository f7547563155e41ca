#pragma once

#include "core/store/step.h"

namespace eagle {

/// One step. Throws Error for lengths out of range, and once the project has pairs, whose times
/// count from their clips' starts.
void changeClipRules(Project& project, const Author& author, const ClipRules& rules);

} // namespace eagle
