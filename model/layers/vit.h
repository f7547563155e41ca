#pragma once

#include "model/layers/decoder.h"

namespace eagle::model {

struct VitShape {
    int layers = 0;
    int width = 0;
    int mlpWidth = 0;
    int heads = 0;
    double epsilon = 0;
    Activation activation = Activation::GeluTanh;
    bool qwenNames = false; ///< Else CLIP's, which SigLIP shares.

    HeadShape headShape() const { return {heads, heads, width / heads}; }
};

/// The pre-norm blocks of every frame encoder. Patches and positions are each family's own.
class Vit {
public:
    /// `weights` holds the numbered blocks.
    Vit(const Weights& weights, const VitShape& shape);

    /// Runs on `hidden` [pictures x tokens, width], in place. `angles` may be null.
    void run(Tensor& hidden, int pictures, const Angles* angles = nullptr,
             const Decoder::Tap& tap = {}) const;

private:
    struct Block {
        LayerNorm attentionNorm;
        Linear qkv;
        Linear output;
        LayerNorm mlpNorm;
        Mlp mlp;
    };

    VitShape shape_;
    Device device_;
    std::vector<Block> blocks_;
};

} // namespace eagle::model
