#pragma once

#include "model/architectures/network.h"
#include "model/infer/clip_job.h"

namespace eagle::model {

struct Asked {
    ClipJob* clip;
    int prefix; ///< The clip's sequence in the prefixes' cache.
    int question;
};

/// What a question that ran alone has left after its prefix, for a follow-up to go on from.
struct Thread {
    std::optional<KeyCache> cache;
    std::vector<int> ids;
};

/// Answers the questions together, a token of each at a time. Those of one clip must be neighbours.
void decode(const Network& network, const KeyCache& prefixes, const std::vector<Asked>& questions);
/// Answers one, running only the tokens that `thread` lacks.
void decode(const Network& network, const KeyCache& prefixes, const Asked& asked, Thread& thread);

} // namespace eagle::model
