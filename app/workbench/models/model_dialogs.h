#pragma once

#include "app/workbench/models/models.h"

namespace eagle {

/// The model list: choosing, adding and creating models, and how they run.
void showModelList(Models& models);

/// An untrained EAGLE checkpoint on one of the bases that are here.
void askForCheckpoint(Models& models);

} // namespace eagle
