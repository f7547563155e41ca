#pragma once

#include "core/domain/progress.h"
#include "core/platform/lock_file.h"

namespace eagle {

/// Waits until no other long run of this user's has `device`, such as "cpu" or "cuda:0", and holds
/// it for as long as the result lives. Two at once would each be slower, or not fit.
std::unique_ptr<LockFile> takeDevice(const QString& device, const Progress& progress);

} // namespace eagle
