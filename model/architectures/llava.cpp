// LLaVA-1.5, the paper's base: CLIP, read before its last block and without its class token, and a
// projector of two layers.

#include "model/architectures/vision.h"

namespace eagle::model {
namespace {

class Llava : public Vision {
public:
    Llava(const Weights& weights, const Config& config, const Options& options)
        : Vision(weights.device(), options.preprocessor, {0.48145466, 0.4578275, 0.40821073},
                 {0.26862954, 0.26130258, 0.27577711}) {
        const Config tower = config["vision_config"];
        if (tower["model_type"].text("clip_vision_model") != "clip_vision_model") {
            tower["model_type"].refuse("is not supported: LLaVA-1.5 has CLIP");
        }
        if (config["vision_feature_select_strategy"].text("default") != "default") {
            config["vision_feature_select_strategy"].refuse();
        }
        VitShape shape = vitShapeOf(tower, {12, 768, 3072, 12, 1e-5, Activation::QuickGelu});
        const int all = shape.layers;
        const auto wanted = config["vision_feature_layer"].whole(-2, -all, all);
        shape.layers = static_cast<int>(wanted < 0 ? all + 1 + wanted : wanted);
        // A crop would lose the sides of a wide frame, and with them the meaning of coordinates.
        rule_.fit = protocol::FrameRule::Fit::Pad;
        rule_.side = static_cast<int>(tower["image_size"].whole(224, 1, 4096));
        patch_ = static_cast<int>(tower["patch_size"].whole(32, 1, rule_.side));
        const int side = rule_.side / patch_;
        // All 576 tokens of 16 frames would be more than twice the context.
        poolFrom(side, 64, options.tokensPerFrame);

        const Weights own = weights / "vision";
        const int width = shape.width;
        embed_ = own.unquantized().linear({{"embeddings.patch_embedding", width}},
                                          {3, patch_, patch_}, false);
        classToken_ = own.tensor("embeddings.class_embedding", {width});
        positions_ = own.tensor("embeddings.position_embedding.weight", {side * side + 1, width});
        firstNorm_ = {own / "pre_layrnorm", width, shape.epsilon};
        blocks_.emplace((own / "encoder.layers").forEncoder(false), shape);
        own.skip("post_layernorm");
        for (int layer = shape.layers; layer < all; ++layer) {
            own.skip("encoder.layers." + std::to_string(layer));
        }
        const Weights projector = (weights / "projector").unquantized();
        const bool bias = config["multimodal_projector_bias"].flag(true);
        projector_ = {projector.linear("linear_1", options.textWidth, width, bias),
                      activationOf(config["projector_hidden_act"], Activation::Gelu),
                      projector.linear("linear_2", options.textWidth, options.textWidth, bias)};
    }

private:
    std::vector<Tensor> encode(const Tensor& pixels, const Decoder::Tap& tap) const override {
        const int frames = static_cast<int>(pixels.size(0));
        const Tensor patches = embed_(patchesOf(pixels, patch_)).unflatten(0, {frames, -1});
        const Tensor tokens = at::cat({classToken_.expand({frames, 1, -1}), patches}, 1);
        Tensor hidden = firstNorm_((tokens + positions_).flatten(0, 1));
        blocks_->run(hidden, frames, nullptr, tap);
        return {projector_(hidden.unflatten(0, {frames, -1}).slice(1, 1).flatten(0, 1))};
    }

    int patch_ = 0;
    Linear embed_;
    Tensor classToken_;
    Tensor positions_;
    LayerNorm firstNorm_;
    std::optional<Vit> blocks_;
    Mlp projector_;
};

} // namespace

std::unique_ptr<Vision> llavaVision(const Weights& weights, const Config& config,
                                    const Vision::Options& options) {
    return std::make_unique<Llava>(weights, config, options);
}

} // namespace eagle::model
