#pragma once

// Fused operations on `rows` x `columns` independent elements. The CPU's kernels and the CUDA
// plug-in compile these same bodies, so what the tests prove of one holds for the other.

#include <cstdint>
#include <numbers>
#include <variant>

#ifdef __CUDACC__
#define EAGLE_INLINE __device__ __forceinline__
#else
// Never a function of its own: the linker could pick a copy built for another processor.
#define EAGLE_INLINE [[gnu::always_inline]] inline
#endif

namespace eagle::model {

template <typename To, typename From>
EAGLE_INLINE To sameBits(From from) {
    To to;
    __builtin_memcpy(&to, &from, sizeof to);
    return to;
}

enum class Bf16 : std::uint16_t {};

EAGLE_INLINE float widened(float value) {
    return value;
}
EAGLE_INLINE float widened(Bf16 value) {
    return sameBits<float>(static_cast<std::uint32_t>(value) << 16U);
}
EAGLE_INLINE void put(float& to, float value) {
    to = value;
}
/// Rounds to nearest, ties to even.
EAGLE_INLINE void put(Bf16& to, float value) {
    const auto bits = sameBits<std::uint32_t>(value);
    to = static_cast<Bf16>((bits + 0x7fffU + ((bits >> 16U) & 1U)) >> 16U);
}

/// Within a few units of the last place, and in a form that compilers vectorise. It saturates at
/// 2^-80, so that no product of it is denormal, and at 2^80.
EAGLE_INLINE float exponential(float x) {
    float power = x * std::numbers::log2e_v<float>;
    power = power < -80.F ? -80.F : power;
    power = power > 80.F ? 80.F : power;
    // Adding 1.5 x 2^23 rounds to a whole number, and leaves it in the lowest bits.
    const float whole = power + 12582912.F;
    const float f = power - (whole - 12582912.F);
    // Taylor's series of 2^f, for f within 1/2 of 0.
    float sum = 1.54035304e-4F * f + 1.33335581e-3F;
    sum = sum * f + 9.61812911e-3F;
    sum = sum * f + 5.55041087e-2F;
    sum = sum * f + 2.40226507e-1F;
    sum = sum * f + std::numbers::ln2_v<float>;
    return (sum * f + 1.F) * sameBits<float>((sameBits<std::uint32_t>(whole) + 127U) << 23U);
}

EAGLE_INLINE float sigmoid(float x) {
    return 1.F / (1.F + exponential(-x));
}

/// Rotary positions, in place. A row is one head of one token, and a column one pair of its halves.
template <typename T>
struct Rotate {
    std::int64_t rows;
    int columns;
    T* values; ///< [tokens, stride], starting with the heads.
    std::int64_t stride;
    int heads;
    const float* cos; ///< [tokens, columns]
    const float* sin;

    EAGLE_INLINE void operator()(std::int64_t row, int column) const {
        const std::int64_t token = row / heads;
        T* head = values + token * stride + row % heads * 2 * columns;
        const float c = cos[token * columns + column];
        const float s = sin[token * columns + column];
        const float first = widened(head[column]);
        const float second = widened(head[column + columns]);
        put(head[column], first * c - second * s);
        put(head[column + columns], second * c + first * s);
    }
};

/// SwiGLU.
template <typename T>
struct Gate {
    std::int64_t rows;
    int columns;
    const T* gateAndValue; ///< [rows, 2 x columns]
    T* out;

    EAGLE_INLINE void operator()(std::int64_t row, int column) const {
        const T* in = gateAndValue + 2 * row * columns;
        const float gate = widened(in[column]);
        put(out[row * columns + column], gate * sigmoid(gate) * widened(in[column + columns]));
    }
};

/// Joins attention over two sets of keys into attention over both, by their log-sum-exps.
template <typename T>
struct Merge {
    std::int64_t rows;
    int columns;
    T* into; ///< [tokens, heads, columns]
    const T* other;
    const float* intoLse; ///< [heads, tokens]
    const float* otherLse;
    int heads;

    EAGLE_INLINE void operator()(std::int64_t row, int column) const {
        const std::int64_t lse = row % heads * (rows / heads) + row / heads;
        const std::int64_t at = row * columns + column;
        const float own = widened(into[at]);
        put(into[at], own + sigmoid(otherLse[lse] - intoLse[lse]) * (widened(other[at]) - own));
    }
};

using Pointwise =
    std::variant<Rotate<float>, Rotate<Bf16>, Gate<float>, Gate<Bf16>, Merge<float>, Merge<Bf16>>;

} // namespace eagle::model
