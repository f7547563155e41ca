#pragma once

#include "model/cuda/plugin.h"
#include "model/ops/cpu/kernels.h"
#include "model/ops/torch.h"

namespace eagle::model {

using cpu::Number;

/// Where a model runs, and in which numbers. Cheap to copy.
///
/// There are two ways to compute. A GPU uses LibTorch's products and attention, and so does the CPU
/// under EAGLE_KERNELS=libtorch, which is how that way is tested without a GPU. Otherwise the CPU
/// uses the packed kernels of ops/cpu, with fp32 between operations.
struct Device {
    /// `wanted` is "auto", "cpu", "cuda" or "cuda:N". EAGLE_KERNELS may name the CPU's kernels.
    static Device find(const std::string& wanted);

    at::Device where = at::kCPU;
    std::string name;
    std::string remark; ///< Why a GPU that is there is not used.
    const cpu::Kernels* kernels = nullptr;
    const CudaPlugin* cuda = nullptr;
    bool packed = true;
    bool hasBf16 = false;
    Number weights = Number::Fp32;

    /// What products, keys and values are rounded to.
    Number computed() const {
        return weights != Number::Fp32 && hasBf16 ? Number::Bf16 : Number::Fp32;
    }
    /// Of the tensors between operations.
    at::TensorOptions options() const;
    bool hasFlashAttention() const { return cuda && computed() == Number::Bf16; }

    std::string memoryName() const {
        return cuda ? "the memory of the " + name : "this machine's memory";
    }
    /// EAGLE_MEMORY, in MB, caps what this process uses. `held` is what it has already.
    std::int64_t freeBytes(std::int64_t held) const;
    /// Gives back what LibTorch has set aside on a GPU, whose pieces may be too small to use. Slow.
    void releaseSpare() const;
    void run(const Pointwise& operation) const;
    /// A function that repeats `work`: from a CUDA graph if there can be one.
    std::function<void()> replayable(const std::function<void()>& work) const;
    /// Copies `values` into `tensor`'s memory, which is replaced only if its size differs.
    void upload(Tensor& tensor, const std::vector<int>& values,
                at::ScalarType type = at::kInt) const;
};

constexpr int bytesOf(Number number) {
    return number == Number::Fp32 ? 4 : number == Number::Bf16 ? 2 : 1;
}

/// Calls `use` with a pointer to the tensor's elements, as float or Bf16.
template <typename Use>
void withElements(const Tensor& tensor, const Use& use) {
    tensor.scalar_type() == at::kFloat ? use(static_cast<float*>(tensor.data_ptr()))
                                       : use(static_cast<Bf16*>(tensor.data_ptr()));
}

} // namespace eagle::model
