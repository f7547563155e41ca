#include "model/layers/vit.h"

namespace eagle::model {

Vit::Vit(const Weights& weights, const VitShape& shape) : shape_(shape), device_(weights.device()) {
    const int width = shape.width;
    const bool qwen = shape.qwenNames;
    const std::vector<Weights::Part> qkv =
        qwen ? std::vector<Weights::Part>{{"attn.qkv", 3 * width}}
             : std::vector<Weights::Part>{{"self_attn.q_proj", width},
                                          {"self_attn.k_proj", width},
                                          {"self_attn.v_proj", width}};
    for (int layer = 0; layer < shape.layers; ++layer) {
        const Weights own = weights / layer;
        blocks_.push_back(
            {{own / (qwen ? "norm1" : "layer_norm1"), width, shape.epsilon},
             own.linear(qkv, {width}, true),
             own.linear(qwen ? "attn.proj" : "self_attn.out_proj", width, width, true),
             {own / (qwen ? "norm2" : "layer_norm2"), width, shape.epsilon},
             {own.linear(qwen ? "mlp.linear_fc1" : "mlp.fc1", shape.mlpWidth, width, true),
              shape.activation,
              own.linear(qwen ? "mlp.linear_fc2" : "mlp.fc2", width, shape.mlpWidth, true)}});
    }
}

void Vit::run(Tensor& hidden, int pictures, const Angles* angles, const Decoder::Tap& tap) const {
    const int tokens = static_cast<int>(hidden.size(0)) / pictures;
    // One layer's room serves them all in turn.
    const KeyCache cache(device_, shape_.headShape(), 1, std::vector(pictures, tokens));
    const auto attention = Attention::over(cache, nullptr, Attention::Sees::All);
    std::vector<Run> runs;
    runs.reserve(pictures);
    for (int picture = 0; picture < pictures; ++picture) {
        runs.push_back({.sequence = picture, .count = tokens});
    }
    attention->expect(runs);
    for (int layer = 0; layer < shape_.layers; ++layer) {
        const Block& block = blocks_[layer];
        const Tensor qkv = block.qkv(block.attentionNorm(hidden));
        if (angles) {
            angles->rotate(qkv, shape_.headShape());
        }
        block.output.addTo(hidden, (*attention)(0, qkv));
        block.mlp.addTo(hidden, block.mlpNorm(hidden));
        if (tap) {
            tap(layer, hidden);
        }
    }
}

} // namespace eagle::model
