#include "model/ops/linear.h"

#include "model/ops/host_memory.h"

namespace eagle::model {

Linear::Linear(const Device& device, const Format& format, const std::vector<Tensor>& parts,
               const Tensor& bias) {
    const bool narrow = format.weights != Number::Fp32 && device.hasBf16 && !format.packed;
    const auto options = at::device(device.where).dtype(narrow ? at::kBFloat16 : at::kFloat);
    if (bias.defined()) {
        bias_ = bias.to(options, false, true);
    }
    if (format.packed) {
        pack(device, format, parts);
        return;
    }
    std::vector<Tensor> there;
    there.reserve(parts.size());
    for (const Tensor& part : parts) {
        there.push_back(part.to(device.where));
    }
    weight_ = at::cat(there);
    if (format.weights == Number::Int8) {
        weight_ = weight_.to(at::kFloat);
        scales_ = (weight_.abs().amax(1, true).clamp_min(1e-30) / 127).to(options);
        weight_ = weight_.div_(scales_).round_().clamp_(-127, 127).to(at::kChar);
    } else {
        weight_ = weight_.to(options);
    }
}

void Linear::pack(const Device& device, const Format& format, const std::vector<Tensor>& parts) {
    std::vector<Tensor> floats;
    std::vector<const float*> rows;
    for (const Tensor& part : parts) {
        const float* first =
            floats.emplace_back(part.to(at::kFloat).contiguous()).data_ptr<float>();
        for (std::int64_t row = 0; row < part.size(0); ++row) {
            rows.push_back(first + row * part.size(1));
        }
    }
    kernels_ = device.kernels;
    matrix_ = {.outputs = static_cast<int>(rows.size()),
               .inputs = static_cast<int>(parts.front().size(1)),
               .stored = format.weights,
               .computed = format.int8Inputs                ? Number::Int8
                           : format.weights == Number::Fp32 ? Number::Fp32
                                                            : device.computed()};
    const std::int64_t outputs = cpu::roundedUp(matrix_.outputs, cpu::outputBlock);
    const std::int64_t bytes =
        outputs * cpu::roundedUp(matrix_.inputs, cpu::inputBlock) * bytesOf(format.weights);
    block_ = zeroedBlock(bytes + 2 * outputs * sizeof(float));
    matrix_.panels = block_.get();
    matrix_.scales = reinterpret_cast<float*>(block_.get() + bytes);
    kernels_->pack(matrix_, rows.data());
}

void Linear::multiplyPacked(const Tensor& input, const Tensor& output, cpu::Activation activation,
                            bool add) const {
    TORCH_INTERNAL_ASSERT(input.size(1) == matrix_.inputs && output.is_contiguous() &&
                          output.sizes() == at::IntArrayRef({input.size(0), matrix_.outputs}));
    const Tensor dense = input.contiguous();
    kernels_->multiply(matrix_,
                       {dense.data_ptr<float>(), output.data_ptr<float>(), input.size(0),
                        bias_.defined() ? bias_.data_ptr<float>() : nullptr, activation, add});
}

Tensor Linear::wideWeight() const {
    return scales_.defined() ? weight_ * scales_ : weight_;
}

Tensor Linear::operator()(const Tensor& input, Activation activation) const {
    Tensor output;
    if (kernels_) {
        output = at::empty({input.size(0), matrix_.outputs}, input.options());
        multiplyPacked(input, output,
                       activation == Activation::GeluTanh    ? cpu::Activation::GeluTanh
                       : activation == Activation::QuickGelu ? cpu::Activation::QuickGelu
                                                             : cpu::Activation::None,
                       false);
    } else {
        const Tensor weight = wideWeight();
        output = at::linear(input.to(weight.dtype()), weight, bias_).to(input.dtype());
        if (activation == Activation::GeluTanh) {
            at::gelu_(output, "tanh");
        } else if (activation == Activation::QuickGelu) {
            output.mul_((output * 1.702).sigmoid_());
        }
    }
    return activation == Activation::Gelu ? at::gelu_(output) : output;
}

void Linear::addTo(Tensor& sum, const Tensor& input) const {
    if (kernels_) {
        multiplyPacked(input, sum, cpu::Activation::None, true);
    } else if (bias_.defined() || sum.dtype() != (scales_.defined() ? scales_ : weight_).dtype()) {
        sum.add_((*this)(input));
    } else {
        sum.addmm_(input, wideWeight().t());
    }
}

} // namespace eagle::model
