#include "model/layers/rotary.h"

namespace eagle::model {

Angles::Angles(const Device& device, const Tensor& radians)
    : device_(device), cos_(radians.cos()), sin_(radians.sin()) {}

void Angles::rotate(const Tensor& qkv, HeadShape shape) const {
    TORCH_INTERNAL_ASSERT(cos_.sizes() == at::IntArrayRef({qkv.size(0), shape.size / 2}));
    const int heads = shape.heads + shape.keyHeads;
    withElements(qkv, [&]<typename T>(T* values) {
        device_.run(Rotate<T>{qkv.size(0) * heads, shape.size / 2, values, qkv.size(1), heads,
                              cos_.data_ptr<float>(), sin_.data_ptr<float>()});
    });
}

void Rotary::Table::append(int count, double base, int axis) {
    for (int i = 0; i < count; ++i) {
        // In fp32, as the models were trained.
        frequencies.push_back(1 / std::pow(float(base), float(i) / float(count)));
        axes.push_back(axis);
    }
}

Rotary::Rotary(Device device, const Table& table)
    : device_(std::move(device)),
      frequencies_(at::tensor(table.frequencies, at::kFloat).to(device_.where)) {
    device_.upload(axes_, table.axes);
}

Angles Rotary::operator()(const Tensor& positions) const {
    return {device_, positions.view({-1, 3}).index_select(1, axes_).to(at::kFloat) * frequencies_};
}

} // namespace eagle::model
