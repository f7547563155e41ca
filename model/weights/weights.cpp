#include "model/weights/weights.h"

namespace eagle::model {

Weights::Weights(TensorSource& source, Device device, Tally& tally)
    : source_(&source), device_(std::move(device)), tally_(&tally),
      format_{.weights = device_.weights, .packed = device_.packed} {}

Weights Weights::operator/(const std::string& name) const {
    Weights inner = *this;
    inner.prefix_ += name + '.';
    return inner;
}

Weights Weights::unquantized() const {
    Weights wide = *this;
    wide.format_.weights = std::min(format_.weights, Number::Bf16);
    return wide;
}

Weights Weights::forEncoder(bool bearsInt8) const {
    Weights tuned = *this;
    if (!device_.packed || device_.weights == Number::Fp32) {
        return tuned;
    }
    if (device_.hasBf16 && cpu::hasMatrixUnits()) {
        tuned.format_ = {.weights = Number::Bf16};
    } else if (bearsInt8 && device_.kernels->multipliesInt8) {
        tuned.format_ = {.weights = Number::Int8, .int8Inputs = true, .packed = true};
        tally_->int8Inputs = true;
    }
    return tuned;
}

Tensor Weights::take(const std::string& name, const Shape& shape, std::size_t bytesEach) const {
    Tensor tensor = source_->take(prefix_ + name, shape);
    // A configuration's lengths are not trusted until the survey is over.
    const auto count = static_cast<std::int64_t>(
        std::min(std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<>()), 1e13));
    tally_->parameters += count;
    tally_->bytes += count * static_cast<std::int64_t>(bytesEach);
    if (tally_->onChange) {
        tally_->onChange();
    }
    return tensor;
}

Tensor Weights::tensor(const std::string& name, const Shape& shape) const {
    const Tensor stored = take(name, shape, device_.options().dtype().itemsize());
    return stored.defined() ? stored.to(device_.options(), false, true) : stored;
}

Tensor Weights::table(const std::string& name, int rows, int width) const {
    return device_.cuda ? tensor(name, {rows, width}) : take(name, {rows, width}, 0);
}

Linear Weights::linear(const std::vector<Part>& parts, const Shape& inputs, bool bias) const {
    const bool widened = !format_.packed && format_.weights == Number::Bf16 && !device_.hasBf16;
    std::vector<Tensor> matrices;
    std::vector<Tensor> biases;
    for (const Part& part : parts) {
        Shape shape = inputs;
        shape.insert(shape.begin(), part.outputs);
        const Tensor matrix =
            take(part.name + ".weight", shape, widened ? 4 : bytesOf(format_.weights));
        if (matrix.defined()) {
            matrices.push_back(matrix.flatten(1));
        }
        if (bias) {
            biases.push_back(take(part.name + ".bias", {part.outputs}, sizeof(float)));
        }
    }
    return matrices.empty() ? Linear()
                            : Linear(device_, format_, matrices, bias ? at::cat(biases) : Tensor());
}

} // namespace eagle::model
