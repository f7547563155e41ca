#pragma once

#include "model/architectures/vision.h"

namespace eagle::model {

/// All that decides a network besides its tensors and its device.
struct Blueprint {
    Config config;
    Config preprocessor;
    protocol::Layout layout;
    int adapterWidth = 0;
    bool mayQuantize = false; ///< The frame encoder's inputs, where that is known to be harmless.

    /// Throws Failure for an unknown architecture.
    Family family() const;
};

/// The paper's model: a frame encoder, a projector, and a language model with adapters. Without
/// adapters it is the base as it was published.
class Network {
public:
    Network(const Weights& weights, const Blueprint& blueprint);

    const Device& device() const { return device_; }
    const Decoder& decoder() const { return decoder_; }
    /// Null for a model of text alone.
    const Vision* vision() const { return vision_.get(); }

    /// What these frames become. Throws Failure if the model cannot take them.
    Pictures picturesOf(const protocol::Frames& frames) const;
    /// From 8-bit frames [frames, height, width, 3] to the clip's tokens [tokens, width], and what
    /// is added to them after each of the first layers. `progress` gets a fraction, and may throw.
    std::vector<Tensor> see(const Tensor& frames,
                            const std::function<void(double)>& progress) const;

private:
    Device device_;
    Decoder decoder_;
    std::unique_ptr<Vision> vision_;
    bool pooled_;
};

} // namespace eagle::model
