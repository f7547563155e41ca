// Qwen3-VL: pairs of frames of any shape, rotary positions in two axes, and DeepStack, whose
// mergers also read some blocks on the way. Patches are ordered in the squares that get merged.

#include "model/architectures/vision.h"
#include "model/protocol/failure.h"

namespace eagle::model {
namespace {

class QwenVl : public Vision {
public:
    QwenVl(const Weights& weights, const Config& config, const Options& options)
        : Vision(weights.device(), options.preprocessor, {0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}) {
        const Config tower = config["vision_config"];
        const VitShape shape =
            vitShapeOf(tower, {27, 1152, 4304, 16, 1e-6, Activation::GeluTanh, true});
        framesPerPicture_ = static_cast<int>(tower["temporal_patch_size"].whole(2, 2, 2));
        patch_ = static_cast<int>(tower["patch_size"].whole(16, 1, 64));
        merge_ = static_cast<int>(tower["spatial_merge_size"].whole(2, 1, 4));
        // 72 makes a 16:9 frame 512 x 288.
        tokensPerFrame_ = options.tokensPerFrame > 0 ? options.tokensPerFrame : 72;
        if (tokensPerFrame_ > 2048) {
            throw Failure("This model can have at most 2048 tokens a frame.");
        }
        rule_.fit = protocol::FrameRule::Fit::Budget;
        rule_.side = patch_ * merge_;
        rule_.pixels = tokensPerFrame_ * framesPerPicture_ * rule_.side * rule_.side;

        const Weights own = weights / "vision";
        const int width = shape.width;
        embed_ = own.unquantized().linear({{"patch_embed.proj", width}},
                                          {3, framesPerPicture_, patch_, patch_}, true);
        tableSide_ = static_cast<int>(std::sqrt(tower["num_position_embeddings"].size(2304)));
        positions_ = own.tensor("pos_embed.weight", {tableSide_ * tableSide_, width});
        Rotary::Table table;
        for (const int axis : {1, 2}) {
            table.append(shape.headShape().size / 4,
                         tower["rope_parameters"]["rope_theta"].real(1e4), axis);
        }
        rotary_.emplace(device_, table);
        blocks_.emplace((own / "blocks").forEncoder(false), shape);

        const int merged = width * merge_ * merge_;
        const auto addMerger = [&](const Weights& merger, int normWidth) {
            mergers_.push_back(
                {{merger / "norm", normWidth, 1e-6},
                 {merger.linear("linear_fc1", merged, merged, true), Activation::Gelu,
                  merger.linear("linear_fc2", options.textWidth, merged, true)}});
        };
        const Weights projector = (weights / "projector").unquantized();
        addMerger(projector / "merger", width);
        const Config taps = tower["deepstack_visual_indexes"];
        taps_ = taps ? std::vector<int>() : std::vector{8, 16, 24};
        for (const Config& tap : taps.items()) {
            taps_.push_back(static_cast<int>(tap.whole(-1, 0, shape.layers - 1)));
        }
        for (int i = 0; i < std::ssize(taps_); ++i) {
            addMerger(projector / "deepstack_merger_list" / i, merged);
        }
    }

private:
    struct Merger {
        LayerNorm norm;
        Mlp mlp;
    };

    /// [..., rows, columns, values] -> [all patches, values]
    Tensor inSquares(const Tensor& grid) const {
        return grid.unflatten(-2, {-1, merge_})
            .unflatten(-4, {-1, merge_})
            .transpose(-3, -4)
            .flatten(0, -2);
    }

    std::vector<Tensor> encode(const Tensor& pixels, const Decoder::Tap& tap) const override {
        const int pictures = static_cast<int>(pixels.size(0)) / framesPerPicture_;
        const int rows = static_cast<int>(pixels.size(1)) / patch_;
        const int columns = static_cast<int>(pixels.size(2)) / patch_;
        const Tensor patches = patchesOf(pixels, patch_)
                                   .view({pictures, framesPerPicture_, rows, columns, 3, -1})
                                   .permute({0, 2, 3, 4, 1, 5});
        Tensor hidden = embed_(inSquares(patches.flatten(3)));
        const Tensor table = positions_.to(at::kFloat).t().reshape({1, -1, tableSide_, tableSide_});
        const Tensor learned = at::upsample_bilinear2d(table, at::IntArrayRef{rows, columns}, true);
        hidden.unflatten(0, {pictures, -1}).add_(inSquares(learned[0].permute({1, 2, 0})));

        Prefix places;
        places.addPicture({rows, columns}, true);
        Tensor positions;
        device_.upload(positions, places.positions);
        const Angles angles =
            (*rotary_)(inSquares(positions.view({rows, columns, 3})).repeat({pictures, 1}));
        const std::int64_t merged = hidden.size(1) * merge_ * merge_;
        std::vector<Tensor> levels(1);
        blocks_->run(hidden, pictures, &angles, [&](int layer, Tensor& state) {
            if (const auto found = std::ranges::find(taps_, layer); found != taps_.end()) {
                const Merger& merger = mergers_[1 + (found - taps_.begin())];
                levels.push_back(merger.mlp(merger.norm(state.view({-1, merged}))));
            }
            tap(layer, state);
        });
        levels[0] = mergers_[0].mlp(mergers_[0].norm(hidden).view({-1, merged}));
        return levels;
    }

    int patch_ = 0;
    int merge_ = 0;
    int tableSide_ = 0;
    Linear embed_;
    Tensor positions_;
    std::optional<Rotary> rotary_;
    std::optional<Vit> blocks_;
    std::vector<int> taps_;
    std::vector<Merger> mergers_; ///< The last block's, then one for each tap.
};

} // namespace

std::unique_ptr<Vision> qwenVision(const Weights& weights, const Config& config,
                                   const Vision::Options& options) {
    return std::make_unique<QwenVl>(weights, config, options);
}

} // namespace eagle::model
