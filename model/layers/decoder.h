#pragma once

#include "model/layers/mlp.h"
#include "model/layers/norms.h"
#include "model/layers/rotary.h"

namespace eagle::model {

struct DecoderShape {
    int vocabulary = 0;
    int context = 0;
    int layers = 0;
    int width = 0;
    int mlpWidth = 0;
    HeadShape heads;
    double epsilon = 0;
    Rotary::Table rotary;
    bool qkvBias = false;
    bool outputBias = false;
    bool mlpBias = false;
    bool normsHeads = false;
    bool tied = false;
    int adapterWidth = 0; ///< 0 for none.
};

/// The language model of every base: Llama, Qwen2 and Qwen3. Tokens of any number of sequences lie
/// in one row each, and an Attention knows whose they are.
class Decoder {
public:
    /// Is given the hidden state after each layer, and may add to it.
    using Tap = std::function<void(int layer, Tensor& hidden)>;

    Decoder(const Weights& weights, const DecoderShape& shape);

    const DecoderShape& shape() const { return shape_; }
    /// [tokens] -> [tokens, width]
    Tensor embed(const Tensor& ids) const;
    /// Runs the layers on `hidden` [tokens, width], in place.
    void run(Tensor& hidden, const Tensor& positions, const Attention& attention,
             const Tap& tap = {}) const;
    /// [tokens, width] -> [tokens, vocabulary]
    Tensor logits(const Tensor& hidden) const { return head_(norm_(hidden)); }

private:
    struct Block {
        RmsNorm attentionNorm;
        Linear qkv;
        RmsNorm queryNorm;
        RmsNorm keyNorm;
        Linear output;
        Mlp adapter; ///< Houlsby's bottleneck, on the output of self-attention.
        RmsNorm mlpNorm;
        Linear gateAndUp;
        Linear down;
    };

    Block loadBlock(const Weights& weights, int layer) const;
    void normHeads(const Block& block, const Tensor& qkv) const;
    Tensor gated(const Tensor& gateAndUp) const;

    DecoderShape shape_;
    Device device_;
    Rotary rotary_;
    Tensor embeddings_;
    std::vector<Block> blocks_;
    RmsNorm norm_;
    Linear head_;
};

/// Adapters for `shape` that change nothing until they are trained, by name.
std::map<std::string, Tensor> untrainedAdapters(const DecoderShape& shape, int adapterWidth);

} // namespace eagle::model
