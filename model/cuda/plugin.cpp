#include "model/cuda/plugin.h"

#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDAGuard.h>

namespace eagle::model {
namespace {

int countGpus() {
    return c10::cuda::device_count_ensure_non_zero();
}

Gpu selectGpu(int index) {
    c10::cuda::set_device(static_cast<c10::DeviceIndex>(index));
    cudaDeviceProp properties{};
    C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, index));
    return {properties.name, 10 * properties.major + properties.minor};
}

void runOnGpu(const Pointwise& operation) {
    launch(operation, c10::cuda::getCurrentCUDAStream().stream());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
}

std::function<void()> recordGraph(const std::function<void()>& work) {
    // The default stream cannot be captured. One side stream serves every graph, because cuBLAS
    // keeps a workspace for each stream, and makes it during the first run.
    static const c10::cuda::CUDAStream side = c10::cuda::getStreamFromPool();
    c10::cuda::getCurrentCUDAStream().synchronize();
    const c10::cuda::CUDAStreamGuard guard(side);
    work();
    side.synchronize();
    const auto graph = std::make_shared<at::cuda::CUDAGraph>();
    // A pool of its own would stay reserved after each graph. The latest keeps the shared one
    // alive,
    // and is never destroyed, because CUDA may have shut down by then.
    static auto& latest = *new std::shared_ptr<at::cuda::CUDAGraph>;
    graph->capture_begin(latest ? latest->pool() : c10::MempoolId_t{0, 0});
    try {
        work();
    } catch (...) {
        graph->capture_end();
        throw;
    }
    graph->capture_end();
    latest = graph;
    return [graph] { graph->replay(); };
}

} // namespace
} // namespace eagle::model

const eagle::model::CudaPlugin* eagleCudaPlugin() {
    using namespace eagle::model;
    static const CudaPlugin plugin{countGpus, selectGpu, runOnGpu, recordGraph};
    return &plugin;
}
