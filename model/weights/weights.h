#pragma once

#include "model/ops/linear.h"
#include "model/weights/tensor_source.h"

namespace eagle::model {

/// What building a model has taken so far.
struct Tally {
    std::int64_t parameters = 0;
    std::int64_t bytes = 0; ///< On the device.
    bool int8Inputs = false;
    std::function<void()> onChange;
};

/// The tensors under one prefix, as layers ask for them: on the device and in its formats. On a
/// Survey it gives empty ones, so building a model is also how it is checked and measured.
class Weights {
public:
    struct Part {
        std::string name;
        int outputs;
    };

    Weights(TensorSource& source, Device device, Tally& tally);

    Weights operator/(const std::string& name) const;
    Weights operator/(int index) const { return *this / std::to_string(index); }
    /// Never below bf16: for the small layers that are trained.
    Weights unquantized() const;
    /// For a frame encoder's blocks, which do most of a CPU's work. They get 8-bit products if
    /// `bearsInt8` and the processor has them, and LibTorch's if it has matrix units.
    Weights forEncoder(bool bearsInt8) const;

    const Device& device() const { return device_; }
    bool has(const std::string& name) const { return source_->has(prefix_ + name); }
    void skip(const std::string& name) const { source_->skip(prefix_ + name + '.'); }

    /// In the type of the activations.
    Tensor tensor(const std::string& name, const Shape& shape) const;
    /// A table to look rows up in. On the CPU it stays in its file, and in the file's type.
    Tensor table(const std::string& name, int rows, int width) const;
    /// NAME.weight and NAME.bias of each part, as one layer. `inputs` has several lengths for a
    /// convolution whose stride is its size.
    Linear linear(const std::vector<Part>& parts, const Shape& inputs, bool bias) const;
    Linear linear(const std::string& name, int outputs, int inputs, bool bias) const {
        return linear({{name, outputs}}, {inputs}, bias);
    }

private:
    Tensor take(const std::string& name, const Shape& shape, std::size_t bytesEach) const;

    TensorSource* source_;
    Device device_;
    Tally* tally_;
    Linear::Format format_;
    std::string prefix_;
};

} // namespace eagle::model
