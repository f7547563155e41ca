#pragma once

#include "model/ops/linear.h"

namespace eagle::model {

/// Two layers with an activation between: a ViT's, a projector's or an adapter's.
struct Mlp {
    Linear in;
    Activation activation = Activation::Gelu;
    Linear out;

    Tensor operator()(const Tensor& x) const { return out(in(x, activation)); }
    void addTo(Tensor& sum, const Tensor& x) const { out.addTo(sum, in(x, activation)); }
};

} // namespace eagle::model
