#pragma once

// The options of the verbs that run a model.

#include "app/cli/verb.h"
#include "core/workflows/models.h"

namespace eagle::cli {

/// `own`, and then the options that say which model and in which form.
Parameters withModel(Parameters own);
/// `own`, those, and the options that say how it answers.
Parameters withAnswering(Parameters own);

ModelChoice modelChoiceOf(const Call& call);
protocol::Sampling samplingOf(const Call& call);

} // namespace eagle::cli
