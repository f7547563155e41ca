#include "model/layers/decoder.h"

namespace eagle::model {

Decoder::Decoder(const Weights& weights, const DecoderShape& shape)
    : shape_(shape), device_(weights.device()), rotary_(device_, shape.rotary),
      embeddings_(weights.table("text.embed_tokens.weight", shape.vocabulary, shape.width)),
      norm_(weights / "text.norm", shape.width, shape.epsilon),
      head_(weights.linear(shape.tied && !weights.has("lm_head.weight") ? "text.embed_tokens"
                                                                        : "lm_head",
                           shape.vocabulary, shape.width, false)) {
    for (int layer = 0; layer < shape.layers; ++layer) {
        blocks_.push_back(loadBlock(weights, layer));
    }
}

Decoder::Block Decoder::loadBlock(const Weights& weights, int layer) const {
    const Weights own = weights / "text.layers" / layer;
    const Weights attention = own / "self_attn";
    const int width = shape_.width;
    const HeadShape heads = shape_.heads;
    Block block{.attentionNorm = {own / "input_layernorm", width, shape_.epsilon},
                .qkv = attention.linear({{"q_proj", heads.queryWidth()},
                                         {"k_proj", heads.keyWidth()},
                                         {"v_proj", heads.keyWidth()}},
                                        {width}, shape_.qkvBias),
                .output = attention.linear("o_proj", width, heads.queryWidth(), shape_.outputBias),
                .mlpNorm = {own / "post_attention_layernorm", width, shape_.epsilon},
                .gateAndUp = own.linear(
                    {{"mlp.gate_proj", shape_.mlpWidth}, {"mlp.up_proj", shape_.mlpWidth}}, {width},
                    shape_.mlpBias),
                .down = own.linear("mlp.down_proj", width, shape_.mlpWidth, shape_.mlpBias)};
    if (shape_.normsHeads) {
        block.queryNorm = {attention / "q_norm", heads.size, shape_.epsilon};
        block.keyNorm = {attention / "k_norm", heads.size, shape_.epsilon};
    }
    if (const int narrow = shape_.adapterWidth; narrow > 0) {
        const Weights adapter = (weights / "adapters" / layer).unquantized();
        block.adapter = {adapter.linear("down", narrow, width, true), Activation::Gelu,
                         adapter.linear("up", width, narrow, true)};
    }
    return block;
}

std::map<std::string, Tensor> untrainedAdapters(const DecoderShape& shape, int adapterWidth) {
    RandomTensors random(at::kCPU);
    std::map<std::string, Tensor> tensors;
    for (int layer = 0; layer < shape.layers; ++layer) {
        const std::string name = "adapters." + std::to_string(layer);
        tensors[name + ".down.weight"] = random.take(name, {adapterWidth, shape.width});
        tensors[name + ".down.bias"] = at::zeros({adapterWidth});
        tensors[name + ".up.weight"] = at::zeros({shape.width, adapterWidth});
        tensors[name + ".up.bias"] = at::zeros({shape.width});
    }
    return tensors;
}

Tensor Decoder::embed(const Tensor& ids) const {
    return embeddings_.index_select(0, ids).to(device_.options());
}

void Decoder::normHeads(const Block& block, const Tensor& qkv) const {
    const HeadShape shape = shape_.heads;
    const Tensor heads = qkv.unflatten(1, {-1, shape.size});
    const Tensor queries = heads.narrow(1, 0, shape.heads);
    const Tensor keys = heads.narrow(1, shape.heads, shape.keyHeads);
    queries.copy_(block.queryNorm(queries));
    keys.copy_(block.keyNorm(keys));
}

Tensor Decoder::gated(const Tensor& gateAndUp) const {
    Tensor out = at::empty({gateAndUp.size(0), shape_.mlpWidth}, gateAndUp.options());
    withElements(out, [&]<typename T>(T* values) {
        device_.run(Gate<T>{out.size(0), shape_.mlpWidth,
                            static_cast<const T*>(gateAndUp.data_ptr()), values});
    });
    return out;
}

void Decoder::run(Tensor& hidden, const Tensor& positions, const Attention& attention,
                  const Tap& tap) const {
    const Angles angles = rotary_(positions);
    for (int layer = 0; layer < shape_.layers; ++layer) {
        const Block& block = blocks_[layer];
        const Tensor qkv = block.qkv(block.attentionNorm(hidden));
        if (shape_.normsHeads) {
            normHeads(block, qkv);
        }
        angles.rotate(qkv, shape_.heads);
        const Tensor attended = attention(layer, qkv);
        if (shape_.adapterWidth > 0) {
            const Tensor output = block.output(attended);
            hidden.add_(output);
            block.adapter.addTo(hidden, output);
        } else {
            block.output.addTo(hidden, attended);
        }
        block.down.addTo(hidden, gated(block.gateAndUp(block.mlpNorm(hidden))));
        if (tap) {
            tap(layer, hidden);
        }
    }
}

} // namespace eagle::model
