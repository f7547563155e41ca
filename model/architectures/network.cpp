#include "model/architectures/network.h"

#include "model/architectures/language.h"
#include "model/protocol/failure.h"

namespace eagle::model {
namespace {

DecoderShape adaptedShape(const Blueprint& blueprint) {
    blueprint.family();
    DecoderShape shape = decoderShapeOf(blueprint.config);
    shape.adapterWidth = blueprint.adapterWidth;
    return shape;
}

} // namespace

Family Blueprint::family() const {
    const auto found = protocol::familyOf(config["model_type"].text());
    if (!found) {
        config["model_type"].refuse("is an unknown architecture. The engine runs llava (1.5), "
                                    "smolvlm, qwen3_vl, llama, qwen2 and qwen3");
    }
    if (config["quantization_config"]) {
        config["quantization_config"].refuse(
            "is not supported. Use the original weights, with --precision int8 if need be");
    }
    return *found;
}

Network::Network(const Weights& weights, const Blueprint& blueprint)
    : device_(weights.device()), decoder_(weights, adaptedShape(blueprint)),
      pooled_(blueprint.layout.pooled) {
    if (const Family family = blueprint.family(); family != Family::Text) {
        const auto build = family == Family::Llava     ? llavaVision
                           : family == Family::SmolVlm ? smolVlmVision
                                                       : qwenVision;
        vision_ = build(weights, blueprint.config,
                        {decoder_.shape().width, blueprint.layout.tokensPerFrame,
                         blueprint.mayQuantize, blueprint.preprocessor});
    }
}

Pictures Network::picturesOf(const protocol::Frames& frames) const {
    const int count = static_cast<int>(frames.times.size());
    if (count == 0) {
        return {};
    }
    if (!vision_) {
        throw Failure("This model reads text only, so it cannot be shown a video.");
    }
    if (count > 512) {
        throw Failure("A clip can have at most 512 frames, and this has ", count, ".");
    }
    const int each = vision_->framesPerPicture();
    return {pooled_ ? 1 : (count + each - 1) / each, vision_->gridOf(frames.width, frames.height),
            pooled_};
}

std::vector<Tensor> Network::see(const Tensor& frames,
                                 const std::function<void(double)>& progress) const {
    const int each = vision_->framesPerPicture();
    const Tensor whole =
        frames.size(0) % each == 0 ? frames : at::cat({frames, frames.slice(0, -1)});
    // On a CPU, one picture's activations stay in the cache.
    const std::vector<Tensor> passes = whole.split(device_.cuda ? 16 : each);
    std::vector<std::vector<Tensor>> levels;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
        const std::vector<Tensor> seen = vision_->see(
            passes[pass], [&](int, Tensor&) { progress(double(pass) / double(passes.size())); });
        levels.resize(seen.size());
        for (std::size_t level = 0; level < seen.size(); ++level) {
            levels[level].push_back(seen[level]);
        }
    }
    std::vector<Tensor> tokens;
    for (const std::vector<Tensor>& level : levels) {
        const Tensor pictures = at::cat(level);
        tokens.push_back(pooled_ ? pictures.mean(0) : pictures.flatten(0, 1));
    }
    return tokens;
}

} // namespace eagle::model
