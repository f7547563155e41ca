#pragma once

#include "app/workbench/models/assistant.h"

namespace eagle {

/// The pictures that a model was given. `chosen` gets the time of one that is clicked, from the
/// clip's start.
void showModelFrames(QWidget* parent, const Assistant::Reply& reply,
                     const std::function<void(Time)>& chosen);

} // namespace eagle
