#pragma once

#include "model/engine/channel.h"
#include "model/engine/open_model.h"

namespace eagle::model {

/// Tokenizes an Ask and refuses the questions that do not fit. The job sends the others' answers,
/// and Done after the last. Nothing if there is nothing to run. Throws Failure.
std::optional<ClipJob> jobFor(const OpenModel& model, Channel& channel, int id,
                              const protocol::Ask& ask);

/// Sends how far a stage is, a few times a second.
std::function<void(double)> reporter(Channel& channel, int id, protocol::Working::Stage stage);

} // namespace eagle::model
