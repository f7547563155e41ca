#include "model/ops/device.h"

#include "model/ops/host_memory.h"
#include "model/protocol/failure.h"

#include <charconv>
#include <dlfcn.h>
#include <filesystem>

namespace eagle::model {
namespace {

bool hasDriver() {
    return dlopen("libcuda.so.1", RTLD_LAZY) != nullptr;
}

/// It brings libtorch_cuda.so with it. LibTorch looks for that only once, so this must come first.
const CudaPlugin& loadPlugin() {
    const auto path =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("libeagle-cuda.so");
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* entry = library ? dlsym(library, "eagleCudaPlugin") : nullptr;
    if (!entry) {
        throw Failure("CUDA's libraries do not load (", dlerror(),
                      "). Run packaging/run.sh on this machine to fetch and build them.");
    }
    return *reinterpret_cast<decltype(&eagleCudaPlugin)>(entry)();
}

void useGpu(Device& device, int index) {
    if (!hasDriver()) {
        throw Failure("This machine has no NVIDIA driver, so there is no CUDA device.");
    }
    const CudaPlugin& plugin = loadPlugin();
    try {
        if (index >= plugin.count()) {
            throw Failure("There is no cuda:", index, ". GPUs found: ", plugin.count(), ".");
        }
        const Gpu gpu = plugin.select(index);
        if (gpu.capability < 75) {
            throw Failure("The ", gpu.name, " is older than CUDA 13 supports.");
        }
        at::globalContext().lazyInitDevice(at::kCUDA);
        at::globalContext().setAllowTF32CuBLAS(false); // Some containers turn it on.
        device.name = gpu.name;
        device.hasBf16 = gpu.capability >= 80;
    } catch (const c10::Error& error) {
        throw Failure("CUDA does not start: ", error.what_without_backtrace());
    }
    device.where = at::Device(at::kCUDA, static_cast<c10::DeviceIndex>(index));
    device.cuda = &plugin;
    device.packed = false;
}

Device hostDevice() {
    const char* variable = std::getenv("EAGLE_KERNELS");
    const std::string wanted = variable ? variable : "";
    const std::vector<const cpu::Kernels*> usable = cpu::usableKernels();
    Device device{.kernels = usable.front(), .packed = wanted != "libtorch"};
    if (device.packed && !wanted.empty()) {
        const auto found = std::ranges::find(usable, wanted, &cpu::Kernels::name);
        if (found == usable.end()) {
            throw Failure("EAGLE_KERNELS names “", wanted, "”, which this processor cannot run.");
        }
        device.kernels = *found;
    }
    device.hasBf16 = !device.packed || device.kernels->multipliesBf16;
    device.name = Failure::joined("CPU, ", at::get_num_threads(), " threads, ",
                                  device.packed ? device.kernels->name : "libtorch");
    return device;
}

} // namespace

Device Device::find(const std::string& wanted) {
    if (wanted == "cpu" || (wanted == "auto" && !hasDriver())) {
        return hostDevice();
    }
    int index = 0;
    const char* end = wanted.data() + wanted.size();
    const bool numbered = wanted.starts_with("cuda:") && wanted.size() > 5 &&
                          std::from_chars(wanted.data() + 5, end, index).ptr == end && index >= 0;
    if (wanted != "auto" && wanted != "cuda" && !numbered) {
        throw Failure("“", wanted, "” is no device. Say auto, cpu, cuda or cuda:N.");
    }
    try {
        Device device;
        useGpu(device, index);
        return device;
    } catch (const Failure& failure) {
        if (wanted != "auto") {
            throw;
        }
        Device device = hostDevice();
        device.remark = Failure::joined("Running on the CPU. ", failure.what());
        return device;
    }
}

at::TensorOptions Device::options() const {
    return at::device(where).dtype(!packed && computed() == Number::Bf16 ? at::kBFloat16
                                                                         : at::kFloat);
}

std::int64_t Device::freeBytes(std::int64_t held) const {
    std::int64_t free = 0;
    if (cuda) {
        // What LibTorch's allocator has set aside but not handed out is ours to use.
        const auto stats = at::accelerator::getDeviceStats(where.index());
        free = static_cast<std::int64_t>(at::accelerator::getMemoryInfo(where.index()).first) +
               stats.reserved_bytes[0].current - stats.allocated_bytes[0].current;
    } else {
        free = freeHostMemory();
    }
    const char* cap = std::getenv("EAGLE_MEMORY");
    const double megabytes = cap ? std::strtod(cap, nullptr) : 0;
    return megabytes > 0 && megabytes < 1e9
               ? std::min(free, static_cast<std::int64_t>(megabytes * 1e6) - held)
               : free;
}

void Device::releaseSpare() const {
    if (cuda) {
        at::accelerator::emptyCache();
    }
}

void Device::run(const Pointwise& operation) const {
    cuda ? cuda->run(operation) : kernels->run(operation);
}

std::function<void()> Device::replayable(const std::function<void()>& work) const {
    // Attention without the flash kernel takes its lengths from the host, which a graph would fix.
    return hasFlashAttention() ? cuda->record(work) : work;
}

void Device::upload(Tensor& tensor, const std::vector<int>& values, at::ScalarType type) const {
    if (!tensor.defined() || tensor.numel() != std::ssize(values)) {
        tensor = at::empty({std::ssize(values)}, at::device(where).dtype(type));
    }
    tensor.copy_(at::tensor(values, at::kInt).to(type));
}

} // namespace eagle::model
