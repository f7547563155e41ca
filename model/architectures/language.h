#pragma once

#include "model/layers/decoder.h"
#include "model/text/config.h"

namespace eagle::model {

/// The language model's shape from config.json, which leaves out whatever equals the default of its
/// class in transformers. Throws Failure for what the decoder cannot do.
DecoderShape decoderShapeOf(const Config& config);

} // namespace eagle::model
