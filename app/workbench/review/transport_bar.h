#pragma once

#include "app/workbench/review/review_state.h"

namespace eagle {

class Commands;

/// The row under the video: playback, the time and frame, and the tools for tracks and actions.
QWidget* transportBar(ReviewState& state, const Commands& commands);

/// The speeds that the player offers, rising.
inline constexpr std::array<double, 7> playbackSpeeds{0.1, 0.25, 0.5, 1, 1.5, 2, 4};

} // namespace eagle
