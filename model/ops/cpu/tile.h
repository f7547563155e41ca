#pragma once

// The innermost product, for the instruction set that this is compiled for. Only
// instruction_set.cpp includes it.
//
// A word is 32 bits: one float, two bf16 or four int8. One instruction multiplies a word of the
// left side with one word for each of a vector's outputs.
//
//   left:  a tile of up to `tileRows` rows    [chunk][tileRows][16 words]
//   right: a panel of `panelWidth` outputs    [word][panelWidth]

#include "model/ops/cpu/kernels.h"

#include <type_traits>

#ifdef __AVX2__
#include <immintrin.h>
#endif

// NOLINTBEGIN(modernize-avoid-c-arrays): the linker would share std::array's code between the sets.
namespace eagle::model::cpu::EAGLE_NAMESPACE {

#ifdef __AVX512F__
constexpr int lanes = 16;
constexpr int tileRows = 12; // 24 of the 32 registers hold sums.
#elif defined(__AVX2__)
constexpr int lanes = 8;
constexpr int tileRows = 6;
#else
constexpr int lanes = 4;
constexpr int tileRows = 6;
#endif
constexpr int panelWidth = 2 * lanes;
constexpr int chunkWords = 16;
constexpr int chunkBytes = 4 * chunkWords;

#ifdef __AVX512BF16__
constexpr bool hasBf16 = true;
#else
constexpr bool hasBf16 = false;
#endif
#if defined(__AVX512VNNI__) || defined(__AVXVNNI__)
constexpr bool hasInt8 = true;
#else
constexpr bool hasInt8 = false;
#endif

using Floats [[gnu::vector_size(4 * lanes)]] = float;
using Words [[gnu::vector_size(4 * lanes)]] = std::int32_t;
using Word [[gnu::may_alias]] = std::int32_t;

template <typename T>
constexpr int perWord = 4 / int(sizeof(T));
template <typename T>
constexpr int perChunk = chunkWords * perWord<T>;

/// `lanes` narrow numbers, each in a word of its own.
template <typename Narrow>
EAGLE_INLINE Words spread(const Narrow* from) {
#ifdef __AVX512F__
    constexpr __mmask16 all = 0xffff;
    if constexpr (sizeof(Narrow) == 1) {
        return Words(_mm512_maskz_cvtepi8_epi32(all, _mm_loadu_epi8(from)));
    } else {
        return Words(_mm512_maskz_cvtepu16_epi32(all, _mm256_loadu_epi16(from)));
    }
#elif defined(__AVX2__)
    const auto* vector = reinterpret_cast<const __m128i*>(from);
    return Words(sizeof(Narrow) == 1 ? _mm256_cvtepi8_epi32(_mm_loadl_epi64(vector))
                                     : _mm256_cvtepu16_epi32(_mm_loadu_si128(vector)));
#else
    return Words{Word(from[0]), Word(from[1]), Word(from[2]), Word(from[3])};
#endif
}

/// One vector of a panel, widened to the type that it is multiplied in.
template <typename Computed, typename Stored>
EAGLE_INLINE Words load(const Stored* from) {
    if constexpr (sizeof(Computed) == sizeof(Stored)) {
        Words words;
        __builtin_memcpy(&words, from, sizeof words);
        return words;
    } else if constexpr (std::is_same_v<Stored, Bf16>) {
        return spread(from) << 16;
    } else if constexpr (std::is_same_v<Computed, float>) {
        return Words(__builtin_convertvector(spread(from), Floats));
    } else {
#ifdef __AVX512BF16__
        return Words(
            _mm512_cvtne2ps_pbh(__m512(load<float>(from + lanes)), __m512(load<float>(from))));
#endif
    }
}

template <typename Computed>
using Sums = std::conditional_t<sizeof(Computed) == 1, Words, Floats>;

template <typename Computed>
EAGLE_INLINE Sums<Computed> addProducts(Sums<Computed> sums, Words left, Words right) {
    if constexpr (std::is_same_v<Computed, float>) {
        return sums + Floats(left) * Floats(right);
    } else if constexpr (std::is_same_v<Computed, Bf16>) {
#ifdef __AVX512BF16__
        return _mm512_dpbf16_ps(sums, __m512bh(left), __m512bh(right));
#endif
    } else {
        // As an intrinsic, GCC 12 copies every sum to another register and back.
#ifdef __AVX512VNNI__
        asm("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(left), "v"(right));
#elif defined(__AVXVNNI__)
        asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums) : "x"(left), "x"(right));
#endif
        return sums;
    }
}

struct TileProduct {
    const std::byte* left; ///< The first chunk of the first row to use.
    const void* panel;
    std::int64_t chunks;
    float* out; ///< [rows, stride], of which `panelWidth` columns are written.
    std::int64_t stride;
};

template <typename Computed, typename Stored, int Rows>
void multiplyRows(const TileProduct& product) {
    constexpr int vectorLength = lanes * perWord<Computed>;
    constexpr int readAhead = 4096 / int(sizeof(Stored));
    Sums<Computed> sums[Rows][2] = {};
    const auto* left = reinterpret_cast<const Word*>(product.left);
    const auto* right = static_cast<const Stored*>(product.panel);
    for (std::int64_t chunk = 0; chunk < product.chunks; ++chunk, left += tileRows * chunkWords) {
        for (int word = 0; word < chunkWords; ++word, right += 2 * vectorLength) {
            __builtin_prefetch(right + readAhead);
            if constexpr (vectorLength * sizeof(Stored) == 64) {
                __builtin_prefetch(right + readAhead + vectorLength);
            }
            const Words first = load<Computed>(right);
            const Words second = load<Computed>(right + vectorLength);
#pragma GCC unroll 12
            for (int row = 0; row < Rows; ++row) {
                const Words same = Words{} + left[row * chunkWords + word];
                sums[row][0] = addProducts<Computed>(sums[row][0], same, first);
                sums[row][1] = addProducts<Computed>(sums[row][1], same, second);
            }
        }
    }
#pragma GCC unroll 12
    for (int row = 0; row < Rows; ++row) {
        auto* out = reinterpret_cast<Floats*>(product.out + row * product.stride);
        out[0] = __builtin_convertvector(sums[row][0], Floats);
        out[1] = __builtin_convertvector(sums[row][1], Floats);
    }
}

template <typename Computed, typename Stored, int Most = tileRows>
EAGLE_INLINE void multiplyTile(int rows, const TileProduct& product) {
    if (rows == Most) {
        multiplyRows<Computed, Stored, Most>(product);
    } else if constexpr (Most > 1) {
        multiplyTile<Computed, Stored, Most - 1>(rows, product);
    }
}

EAGLE_INLINE void put(std::uint8_t& to, float value) {
    to = static_cast<std::uint8_t>(sameBits<std::uint32_t>(value + 12582912.F));
}
using model::put;

/// Writes `value(0)` to `value(length - 1)` as one row of a tile, and zeros up to `chunks`.
template <typename T, typename Value>
EAGLE_INLINE void fillRow(std::byte* row, std::int64_t chunks, int length, const Value& value) {
    constexpr int count = perChunk<T>;
    for (int first = 0; first < chunks * count; first += count, row += tileRows * chunkBytes) {
        auto* to = reinterpret_cast<T*>(row);
        if (first + count <= length) {
#pragma omp simd
            for (int i = 0; i < count; ++i) {
                put(to[i], value(first + i));
            }
        } else {
            for (int i = 0; i < count; ++i) {
                put(to[i], first + i < length ? value(first + i) : 0.F);
            }
        }
    }
}

/// Where element `input` of output `output` lies among panels that are `inputs` long.
template <typename Computed>
EAGLE_INLINE std::size_t inPanels(std::size_t output, std::size_t input, std::size_t inputs) {
    constexpr std::size_t group = perWord<Computed>;
    return output / panelWidth * panelWidth * inputs + input / group * group * panelWidth +
           output % panelWidth * group + input % group;
}

template <typename T>
EAGLE_INLINE T lesser(T a, T b) {
    return a < b ? a : b;
}
template <typename T>
EAGLE_INLINE T greater(T a, T b) {
    return a > b ? a : b;
}

} // namespace eagle::model::cpu::EAGLE_NAMESPACE
// NOLINTEND(modernize-avoid-c-arrays)
