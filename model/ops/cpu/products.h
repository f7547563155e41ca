#pragma once

// Linear layers on tiles. Only instruction_set.cpp includes it.

#include "model/ops/cpu/tile.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): as in tile.h.
namespace eagle::model::cpu::EAGLE_NAMESPACE {

/// Calls `use(Computed{}, Stored{})` with a matrix's types.
template <typename Use>
void withTypes(const Matrix& matrix, const Use& use) {
    if (matrix.computed == Number::Int8) {
        if constexpr (hasInt8) {
            use(std::uint8_t{}, std::int8_t{});
        }
    } else if (matrix.computed == Number::Bf16) {
        if constexpr (hasBf16) {
            matrix.stored == Number::Int8 ? use(Bf16{}, std::int8_t{}) : use(Bf16{}, Bf16{});
        }
    } else if (matrix.stored == Number::Int8) {
        use(float{}, std::int8_t{});
    } else {
        matrix.stored == Number::Bf16 ? use(float{}, Bf16{}) : use(float{}, float{});
    }
}

struct Extent {
    float low = 0;
    float high = 0;
};

/// It always includes 0.
EAGLE_INLINE Extent extentOf(const float* values, int count) {
    float low = 0;
    float high = 0;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (int i = 0; i < count; ++i) {
        low = lesser(values[i], low);
        high = greater(values[i], high);
    }
    return {low, high};
}

template <typename Stored>
void narrowWeights(const Matrix& matrix, int output, const float* from, Stored* to) {
    const int inputs = matrix.inputs;
    if constexpr (sizeof(Stored) == 1) {
        const Extent extent = extentOf(from, inputs);
        const float scale = greater(greater(extent.high, -extent.low), 1e-30F) / 127;
        int sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int i = 0; i < inputs; ++i) {
            const auto whole = static_cast<int>(__builtin_rintf(from[i] / scale));
            to[i] = static_cast<Stored>(whole);
            sum += whole;
        }
        matrix.scales[output] = scale;
        matrix.scales[roundedUp(matrix.outputs, outputBlock) + output] = static_cast<float>(sum);
    } else {
#pragma omp simd
        for (int i = 0; i < inputs; ++i) {
            put(to[i], from[i]);
        }
    }
}

inline void pack(const Matrix& matrix, const float* const* rows) {
    withTypes(matrix, [&]<typename Computed, typename Stored>(Computed, Stored) {
        const std::int64_t length = roundedUp(matrix.inputs, inputBlock);
        constexpr int group = perWord<Computed>;
#pragma omp parallel for schedule(dynamic)
        for (int first = 0; first < matrix.outputs; first += panelWidth) {
            const std::size_t bytes = panelWidth * length * sizeof(Stored);
            auto* narrow = reinterpret_cast<Stored*>(scratch(bytes));
            __builtin_memset(narrow, 0, bytes);
            for (int i = 0; i < lesser(panelWidth, matrix.outputs - first); ++i) {
                narrowWeights(matrix, first + i, rows[first + i], narrow + i * length);
            }
            auto* to = static_cast<Stored*>(matrix.panels) + first * length;
            for (int input = 0; input < length; input += group) {
#pragma GCC unroll 32
                for (int i = 0; i < panelWidth; ++i, to += group) {
                    __builtin_memcpy(to, narrow + i * length + input, group * sizeof(Stored));
                }
            }
        }
    });
}

/// An 8-bit input stands for `offset + step * byte`.
struct RowScale {
    float step = 1;
    float offset = 0;
};

template <typename Computed>
RowScale narrowInput(const float* from, int length, std::byte* row, std::int64_t chunks) {
    if constexpr (sizeof(Computed) == 1) {
        const Extent extent = extentOf(from, length);
        const float step = greater(extent.high - extent.low, 1e-30F) / 255;
        fillRow<Computed>(row, chunks, length, [from, low = extent.low, per = 1 / step](int i) {
            return (from[i] - low) * per;
        });
        return {step, extent.low};
    } else {
        fillRow<Computed>(row, chunks, length, [from](int i) { return from[i]; });
        return {};
    }
}

/// Scales, biases and activates one tile's sums for the panel at `first`, and writes them out.
EAGLE_INLINE void finish(const Matrix& matrix, const Product& product, float* sums, float* out,
                         const RowScale* rowScales, int rows, int first) {
    const int width = lesser(panelWidth, matrix.outputs - first);
    const auto each = [&](const auto& change) {
        for (int row = 0; row < rows; ++row) {
            float* values = sums + row * panelWidth;
            if (width == panelWidth) {
#pragma omp simd
                for (int i = 0; i < panelWidth; ++i) {
                    change(values[i], row, i);
                }
            } else {
                for (int i = 0; i < width; ++i) {
                    change(values[i], row, i);
                }
            }
        }
    };
    if (matrix.stored == Number::Int8) {
        const float* scales = matrix.scales + first;
        const float* totals = scales + roundedUp(matrix.outputs, outputBlock);
        each([=](float& x, int row, int i) {
            x = scales[i] * (x * rowScales[row].step + totals[i] * rowScales[row].offset);
        });
    }
    if (product.bias) {
        each([bias = product.bias + first](float& x, int, int i) { x += bias[i]; });
    }
    if (product.activation == Activation::GeluTanh) {
        each([](float& x, int, int) { x *= sigmoid(x * (1.59576912F + 0.0713548163F * x * x)); });
    } else if (product.activation == Activation::QuickGelu) {
        each([](float& x, int, int) { x *= sigmoid(1.702F * x); });
    }
    const std::int64_t stride = matrix.outputs;
    if (product.add) {
        each([=](float& x, int row, int i) { out[row * stride + i] += x; });
    } else {
        each([=](float& x, int row, int i) { out[row * stride + i] = x; });
    }
}

template <typename Computed, typename Stored>
void multiplyAs(const Matrix& matrix, const Product& product) {
    const std::int64_t length = roundedUp(matrix.inputs, inputBlock);
    const std::int64_t chunks = length / perChunk<Computed>;
    const std::int64_t tileBytes = chunks * tileRows * chunkBytes;
    const std::int64_t tiles = roundedUp(product.rows, tileRows) / tileRows;
    std::byte* left = scratch(tiles * (tileBytes + tileRows * sizeof(RowScale)));
    auto* rowScales = reinterpret_cast<RowScale*>(left + tiles * tileBytes);
    // A block of tiles stays in the second-level cache while the panels pass by.
    const auto block = greater<std::int64_t>(256 * 1024 / tileBytes, 4);
    constexpr int taskWidth = 64;
#pragma omp parallel
    {
#pragma omp for
        for (std::int64_t row = 0; row < product.rows; ++row) {
            rowScales[row] = narrowInput<Computed>(
                product.input + row * matrix.inputs, matrix.inputs,
                left + row / tileRows * tileBytes + row % tileRows * chunkBytes, chunks);
        }
#pragma omp for collapse(2) schedule(guided) nowait
        for (std::int64_t from = 0; from < tiles; from += block) {
            for (int task = 0; task < matrix.outputs; task += taskWidth) {
                for (int first = task; first < lesser(task + taskWidth, matrix.outputs);
                     first += panelWidth) {
                    const Stored* panel =
                        static_cast<const Stored*>(matrix.panels) + first * length;
                    for (std::int64_t tile = from; tile < lesser(from + block, tiles); ++tile) {
                        const std::int64_t top = tile * tileRows;
                        const auto rows =
                            static_cast<int>(lesser<std::int64_t>(tileRows, product.rows - top));
                        float* out = product.output + top * matrix.outputs + first;
                        for (int i = 0; i < rows * panelWidth; i += lanes) {
                            __builtin_prefetch(out + i / panelWidth * matrix.outputs +
                                               i % panelWidth);
                        }
                        alignas(64) float sums[tileRows * panelWidth];
                        multiplyTile<Computed, Stored>(
                            rows, {left + tile * tileBytes, panel, chunks, sums, panelWidth});
                        finish(matrix, product, sums, out, rowScales + top, rows, first);
                    }
                }
            }
        }
    }
}

inline void multiply(const Matrix& matrix, const Product& product) {
    withTypes(matrix, [&]<typename Computed, typename Stored>(Computed, Stored) {
        multiplyAs<Computed, Stored>(matrix, product);
    });
}

} // namespace eagle::model::cpu::EAGLE_NAMESPACE
// NOLINTEND(modernize-avoid-c-arrays)
