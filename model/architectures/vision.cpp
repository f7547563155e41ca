#include "model/architectures/vision.h"

#include "model/protocol/failure.h"

namespace eagle::model {

Vision::Vision(Device device, const Config& preprocessor, const Colour& mean,
               const Colour& deviation)
    : device_(std::move(device)) {
    std::vector<float> scale;
    std::vector<float> shift;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const auto given = [&](const char* key, const Colour& usual) {
            const std::vector<Config> values = preprocessor[key].items();
            return values.empty() ? usual.at(channel) : values[channel % values.size()].real(0);
        };
        const double centre = given("image_mean", mean);
        const double spread = given("image_std", deviation);
        if (centre > 1 || spread < 1e-3) {
            preprocessor[centre > 1 ? "image_mean" : "image_std"].refuse("is out of range");
        }
        scale.push_back(static_cast<float>(1 / (255 * spread)));
        shift.push_back(static_cast<float>(-centre / spread));
        rule_.padding.at(channel) = static_cast<int>(centre * 255);
    }
    scale_ = at::tensor(scale, at::kFloat).to(device_.where);
    shift_ = at::tensor(shift, at::kFloat).to(device_.where);
}

void Vision::poolFrom(int side, int usual, int wanted) {
    side_ = side;
    tokensPerFrame_ = wanted > 0 ? wanted : std::min(usual, side * side);
    pooledSide_ = static_cast<int>(std::sqrt(tokensPerFrame_));
    if (pooledSide_ * pooledSide_ != tokensPerFrame_ || pooledSide_ > side) {
        throw Failure("This model cannot have ", wanted,
                      " tokens a frame. Choose a square number "
                      "from 1 to ",
                      side * side, ".");
    }
}

Grid Vision::gridOf(int width, int height) const {
    const int side = rule_.side;
    if (side_ > 0 ? width != side || height != side
                  : std::min(width, height) < side || width % side != 0 || height % side != 0) {
        throw Failure("This model cannot take pictures of ", width, " x ", height, ".");
    }
    return side_ > 0 ? Grid{pooledSide_, pooledSide_} : Grid{height / side, width / side};
}

std::vector<Tensor> Vision::see(const Tensor& frames, const Decoder::Tap& tap) const {
    // Whole rows at once: LibTorch is slow to broadcast over a last length of 3.
    const Tensor rows = frames.to(device_.where).flatten(2).to(at::kFloat);
    rows.mul_(scale_.repeat(frames.size(2))).add_(shift_.repeat(frames.size(2)));
    std::vector<Tensor> levels = encode(rows.view_as(frames).to(device_.options()), tap);
    for (Tensor& tokens : levels) {
        tokens = tokens.unflatten(0, {frames.size(0) / framesPerPicture_, -1});
        if (pooledSide_ != side_) {
            const Tensor planes = tokens.transpose(1, 2).unflatten(2, {side_, side_});
            tokens = at::adaptive_avg_pool2d(planes, {pooledSide_, pooledSide_})
                         .flatten(2)
                         .transpose(1, 2);
        }
    }
    return levels;
}

Tensor patchesOf(const Tensor& pixels, int patch) {
    // [frames, rows, columns, 3, patch, patch]
    return pixels.unfold(1, patch, patch).unfold(2, patch, patch).reshape({-1, 3 * patch * patch});
}

Activation activationOf(const Config& name, Activation usual) {
    const std::map<std::string, Activation> known{{"", usual},
                                                  {"gelu", Activation::Gelu},
                                                  {"gelu_pytorch_tanh", Activation::GeluTanh},
                                                  {"quick_gelu", Activation::QuickGelu}};
    if (!known.contains(name.text())) {
        name.refuse();
    }
    return known.at(name.text());
}

VitShape vitShapeOf(const Config& config, VitShape usual) {
    const Config heads = config["num_attention_heads"] | config["num_heads"];
    const VitShape shape{
        static_cast<int>(
            (config["depth"] | config["num_hidden_layers"]).whole(usual.layers, 1, 512)),
        config["hidden_size"].size(usual.width),
        config["intermediate_size"].size(usual.mlpWidth),
        heads.size(usual.heads),
        config["layer_norm_eps"].real(usual.epsilon),
        activationOf(config["hidden_act"], usual.activation),
        usual.qwenNames};
    if (shape.width % (8 * shape.heads) != 0 || shape.width / shape.heads > 256) {
        heads.refuse("does not give heads of a multiple of 8, up to 256");
    }
    return shape;
}

} // namespace eagle::model
