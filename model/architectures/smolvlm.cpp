// SmolVLM2: SigLIP, whose tokens are joined in square blocks and projected by one layer.

#include "model/architectures/vision.h"

namespace eagle::model {
namespace {

class SmolVlm : public Vision {
public:
    SmolVlm(const Weights& weights, const Config& config, const Options& options)
        : Vision(weights.device(), options.preprocessor, {0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}) {
        const Config tower = config["vision_config"];
        const VitShape shape = vitShapeOf(tower, {12, 1152, 3072, 16, 1e-6, Activation::GeluTanh});
        rule_.lanczos = true;
        rule_.side = static_cast<int>(tower["image_size"].whole(224, 1, 4096));
        patch_ = static_cast<int>(tower["patch_size"].whole(32, 1, rule_.side));
        const int side = rule_.side / patch_;
        block_ = static_cast<int>(config["scale_factor"].whole(2, 1, 8));
        if (side % block_ != 0) {
            config["scale_factor"].refuse("does not divide the patches");
        }
        blocksASide_ = side / block_;
        poolFrom(blocksASide_, blocksASide_ * blocksASide_, options.tokensPerFrame);

        const Weights own = weights / "vision";
        const int width = shape.width;
        embed_ = own.unquantized().linear({{"embeddings.patch_embedding", width}},
                                          {3, patch_, patch_}, true);
        positions_ = own.tensor("embeddings.position_embedding.weight", {side * side, width});
        // Only SigLIP-B, of the 256M and 500M, has been measured to keep its answers in 8 bits.
        const bool bearsInt8 = options.mayQuantize && width <= 768;
        blocks_.emplace((own / "encoder.layers").forEncoder(bearsInt8), shape);
        lastNorm_ = {own / "post_layernorm", width, shape.epsilon};
        projector_ =
            weights.unquantized().linear("projector.modality_projection.proj", options.textWidth,
                                         width * block_ * block_, false);
    }

private:
    std::vector<Tensor> encode(const Tensor& pixels, const Decoder::Tap& tap) const override {
        const int frames = static_cast<int>(pixels.size(0));
        Tensor hidden = embed_(patchesOf(pixels, patch_));
        hidden.unflatten(0, {frames, -1}).add_(positions_);
        blocks_->run(hidden, frames, nullptr, tap);
        // [frames and rows of blocks, columns of blocks, rows, columns and width]
        const Tensor blocks = lastNorm_(hidden)
                                  .view({frames * blocksASide_, block_, blocksASide_, -1})
                                  .transpose(1, 2);
        return {projector_(blocks.flatten(2).flatten(0, 1))};
    }

    int patch_ = 0;
    int block_ = 0;
    int blocksASide_ = 0;
    Linear embed_;
    Tensor positions_;
    std::optional<Vit> blocks_;
    LayerNorm lastNorm_;
    Linear projector_;
};

} // namespace

std::unique_ptr<Vision> smolVlmVision(const Weights& weights, const Config& config,
                                      const Vision::Options& options) {
    return std::make_unique<SmolVlm>(weights, config, options);
}

} // namespace eagle::model
