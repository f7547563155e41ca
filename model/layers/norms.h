#pragma once

#include "model/weights/weights.h"

namespace eagle::model {

class RmsNorm {
public:
    RmsNorm() = default;
    RmsNorm(const Weights& weights, int width, double epsilon)
        : scale_(weights.tensor("weight", {width})), epsilon_(epsilon) {}

    Tensor operator()(const Tensor& x) const {
        return at::rms_norm(x, scale_.sizes(), scale_, epsilon_);
    }

private:
    Tensor scale_;
    double epsilon_ = 0;
};

class LayerNorm {
public:
    LayerNorm() = default;
    LayerNorm(const Weights& weights, int width, double epsilon)
        : scale_(weights.tensor("weight", {width})), shift_(weights.tensor("bias", {width})),
          epsilon_(epsilon) {}

    Tensor operator()(const Tensor& x) const {
        return at::layer_norm(x, scale_.sizes(), scale_, shift_, epsilon_);
    }

private:
    Tensor scale_;
    Tensor shift_;
    double epsilon_ = 0;
};

} // namespace eagle::model
