#pragma once

#include "model/layers/vit.h"
#include "model/text/prompter.h"

namespace eagle::model {

/// A base's frozen frame encoder and its projector. A picture is one frame, or two for Qwen3-VL.
class Vision {
public:
    struct Options {
        int textWidth = 0;
        int tokensPerFrame = 0; ///< 0 for the base's default.
        bool mayQuantize = false;
        Config preprocessor;
    };

    virtual ~Vision() = default;

    const protocol::FrameRule& frameRule() const { return rule_; }
    int tokensPerFrame() const { return tokensPerFrame_; }
    int framesPerPicture() const { return framesPerPicture_; }
    /// What a picture becomes. Throws Failure for a size that the rule does not give.
    Grid gridOf(int width, int height) const;

    /// 8-bit frames [pictures x frames of each, height, width, 3] to tokens for the language model,
    /// [pictures, grid tokens, text width]. Any further tensors are added after its first layers.
    std::vector<Tensor> see(const Tensor& frames, const Decoder::Tap& tap) const;

protected:
    using Colour = std::array<double, 3>;

    Vision(Device device, const Config& preprocessor, const Colour& mean, const Colour& deviation);
    /// For encoders of a fixed square: `side` x `side` tokens are averaged down to those wanted.
    void poolFrom(int side, int usual, int wanted);
    /// From pixels [frames, height, width, 3] to [pictures x tokens, text width], before pooling.
    virtual std::vector<Tensor> encode(const Tensor& pixels, const Decoder::Tap& tap) const = 0;

    // NOLINTBEGIN(readability-identifier-naming): each family's constructor fills these in.
    Device device_;
    protocol::FrameRule rule_;
    int tokensPerFrame_ = 0;
    int framesPerPicture_ = 1;
    // NOLINTEND(readability-identifier-naming)

private:
    Tensor scale_; ///< [3]
    Tensor shift_;
    int side_ = 0;
    int pooledSide_ = 0;
};

/// [frames, height, width, 3] -> [frames x patches, 3 x patch x patch], as a convolution sees them.
/// Pixels past the last whole patch are left out.
Tensor patchesOf(const Tensor& pixels, int patch);
/// A ViT's shape in CLIP's words. `usual` holds what the configuration may leave out.
VitShape vitShapeOf(const Config& config, VitShape usual);
Activation activationOf(const Config& name, Activation usual);

// One file a family. `config` is the whole config.json.
std::unique_ptr<Vision> llavaVision(const Weights& weights, const Config& config,
                                    const Vision::Options& options);
std::unique_ptr<Vision> smolVlmVision(const Weights& weights, const Config& config,
                                      const Vision::Options& options);
std::unique_ptr<Vision> qwenVision(const Weights& weights, const Config& config,
                                   const Vision::Options& options);

} // namespace eagle::model
