#pragma once

// All that needs CUDA's headers lives in libeagle-cuda.so, which the engine loads only where there
// is a driver. So one build serves machines with and without a GPU.

#include "model/ops/pointwise.h"

#include <functional>
#include <string>

namespace eagle::model {

struct Gpu {
    std::string name;
    int capability = 0; ///< 90 for an H100.
};

struct CudaPlugin {
    int (*count)();
    /// Makes it this thread's device.
    Gpu (*select)(int index);
    /// On LibTorch's current stream.
    void (*run)(const Pointwise& operation);
    /// Records what `work` asks of the GPU, and gives a function that repeats it on the same
    /// memory. `work` runs twice and must not read from the GPU. Only the latest may be used.
    std::function<void()> (*record)(const std::function<void()>& work);
};

/// In kernels.cu. `stream` is a cudaStream_t.
void launch(const Pointwise& operation, void* stream);

} // namespace eagle::model

extern "C" const eagle::model::CudaPlugin* eagleCudaPlugin();
