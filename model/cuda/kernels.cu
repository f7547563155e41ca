#include "model/cuda/plugin.h"

namespace eagle::model {
namespace {

template <typename Operation>
__global__ void eachElement(const Operation operation) {
    const std::int64_t index = std::int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
    const std::int64_t row = index / operation.columns;
    if (row < operation.rows) {
        operation(row, int(index - row * operation.columns));
    }
}

template <typename Operation>
void launchOn(const Operation& operation, cudaStream_t stream) {
    constexpr int threads = 256;
    const auto blocks = unsigned((operation.rows * operation.columns + threads - 1) / threads);
    eachElement<<<blocks, threads, 0, stream>>>(operation);
}

} // namespace

void launch(const Pointwise& operation, void* stream) {
    std::visit([&](const auto& each) { launchOn(each, static_cast<cudaStream_t>(stream)); },
               operation);
}

} // namespace eagle::model
