#pragma once

#include "model/architectures/network.h"
#include "model/infer/clip_job.h"

namespace eagle::model {

/// Encodes each clip's frames and runs its prefix, into one sequence a clip. Throws Abandoned once
/// all are cancelled.
KeyCache readClips(const Network& network, const std::vector<const ClipJob*>& clips);

} // namespace eagle::model
