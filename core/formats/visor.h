#pragma once

// EPIC-KITCHENS VISOR masks as tracks of boxes. Internal to core/formats.

#include "core/formats/registry.h"

namespace eagle {

/// Sparse or dense annotations, from JSON or its zip.
void readVisor(LabelFile& file, const ReadOptions& options, const Progress& progress);

} // namespace eagle
