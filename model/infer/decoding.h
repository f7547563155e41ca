#pragma once

#include "model/architectures/network.h"
#include "model/infer/clip_job.h"

namespace eagle::model {

struct Asked {
    ClipJob* clip;
    int prefix; ///< The clip's sequence in the prefixes' cache.
    int question;
};

/// Answers the questions together, a token of each at a time. Those of one clip must be neighbours.
void decode(const Network& network, const KeyCache& prefixes, const std::vector<Asked>& questions);

} // namespace eagle::model
