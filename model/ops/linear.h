#pragma once

#include "model/ops/device.h"

namespace eagle::model {

enum class Activation { None, Gelu, GeluTanh, QuickGelu };

/// A linear layer for inference, in the form that its device multiplies fastest.
/// Inputs are [rows, inputs]. Copies share the weights.
class Linear {
public:
    struct Format {
        Number weights = Number::Fp32;
        bool int8Inputs = false; ///< Each row is rounded to 256 steps. For packed kernels only.
        bool packed = false;
    };

    Linear() = default;
    /// The rows of `parts`, each [outputs, inputs], one under another. `bias` may be undefined.
    Linear(const Device& device, const Format& format, const std::vector<Tensor>& parts,
           const Tensor& bias);

    Tensor operator()(const Tensor& input, Activation activation = Activation::None) const;
    /// Adds its result to `sum`, which is contiguous.
    void addTo(Tensor& sum, const Tensor& input) const;

private:
    void pack(const Device& device, const Format& format, const std::vector<Tensor>& parts);
    void multiplyPacked(const Tensor& input, const Tensor& output, cpu::Activation activation,
                        bool add) const;
    Tensor wideWeight() const;

    const cpu::Kernels* kernels_ = nullptr;
    cpu::Matrix matrix_;
    std::shared_ptr<std::byte> block_;
    Tensor weight_;
    Tensor scales_; ///< [outputs, 1], if `weight_` is int8.
    Tensor bias_;
};

} // namespace eagle::model
