#include "model/ops/cpu/kernels.h"

#include <array>

namespace eagle::model::cpu {

// Each is instruction_set.cpp, compiled with other flags.
extern const Kernels portable, avx2, avxvnni, avx512, avx512bf16;

std::vector<const Kernels*> usableKernels() {
    std::vector<const Kernels*> usable;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
        if (__builtin_cpu_supports("avx512bf16")) {
            usable.push_back(&avx512bf16);
        }
        usable.push_back(&avx512);
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        if (__builtin_cpu_supports("avxvnni")) {
            usable.push_back(&avxvnni);
        }
        usable.push_back(&avx2);
    }
#endif
    usable.push_back(&portable);
    return usable;
}

bool hasMatrixUnits() {
#ifdef __x86_64__
    return __builtin_cpu_supports("amx-bf16");
#else
    return false;
#endif
}

std::byte* scratch(std::size_t bytes) {
    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };
    thread_local std::vector<Line> lines;
    if (lines.size() * sizeof(Line) <= bytes) {
        lines = {};
        lines.resize(bytes / sizeof(Line) + 1);
    }
    return lines.front().bytes.data();
}

} // namespace eagle::model::cpu
