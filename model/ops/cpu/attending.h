#pragma once

// Attention on tiles. Only instruction_set.cpp includes it.
//
// Keys and values are kept as panels, ready to be multiplied. A tile's rows are the query heads
// that share one key head, for consecutive tokens, so all the questions on a clip read its prefix
// together.

#include "model/ops/cpu/tile.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): as in tile.h.
namespace eagle::model::cpu::EAGLE_NAMESPACE {

template <typename T>
struct Head {
    std::int64_t size;
    std::int64_t capacity;
    T* keys;   ///< Outputs are positions.
    T* values; ///< Inputs are positions.

    Head(const AttentionStep& step, const Sequence& sequence, int head)
        : size(roundedUp(step.headSize, outputBlock)),
          capacity(roundedUp(sequence.capacity, outputBlock)),
          keys(static_cast<T*>(sequence.data) +
               (step.layer * step.keyHeads + head) * 2 * capacity * size),
          values(keys + capacity * size) {}
};

template <typename T>
void store(const AttentionStep& step, std::int64_t token, int head) {
    constexpr int group = perWord<T>;
    const Head<T> to(step, step.tokens[token].own, head);
    const int position = step.tokens[token].position;
    const int length = step.headSize;
    const float* key =
        step.qkv + (token * (step.heads + 2 * step.keyHeads) + step.heads + head) * length;
    const float* value = key + step.keyHeads * length;
    T* keys = to.keys + inPanels<T>(position, 0, to.size);
    for (int first = 0; first < length; first += panelWidth) {
        T narrow[panelWidth] = {};
        T* values = to.values + inPanels<T>(first, position, to.capacity);
        const int count = lesser(panelWidth, length - first);
#pragma omp simd
        for (int i = 0; i < count; ++i) {
            put(narrow[i], key[first + i]);
            put(values[i * group], value[first + i]);
        }
#pragma GCC unroll 32
        for (int i = 0; i < panelWidth; i += group, keys += panelWidth * group) {
            __builtin_memcpy(keys, narrow + i, 4);
        }
    }
}

/// What a tile's rows see of the prefixes, or of their own sequences.
struct Part {
    Sequence sequences[tileRows];
    int lengths[tileRows] = {};
    std::int64_t stride = 0;
    float* scores = nullptr;      ///< [tileRows, stride]
    std::byte* weights = nullptr; ///< A tile.
    float* results = nullptr;     ///< [tileRows, head size]

    /// Calls `use(first row, rows, keys)` for each run of rows that look at one sequence.
    template <typename Use>
    void forEachRun(int rows, const Use& use) const {
        for (int first = 0, end = 0; first < rows; first = end) {
            int longest = 0;
            while (end < rows && sequences[end].data == sequences[first].data) {
                longest = greater(longest, lengths[end++]);
            }
            if (longest > 0) {
                use(first, end - first, static_cast<int>(roundedUp(longest, outputBlock)));
            }
        }
    }
};

/// Pads the scores to `keys`, and gives the highest.
EAGLE_INLINE float highestOf(float* scores, int length, int keys) {
    float highest = -1e30F;
    for (int i = length; i < keys; ++i) {
        scores[i] = highest;
    }
#pragma omp simd reduction(max : highest)
    for (int i = 0; i < keys; ++i) {
        highest = greater(scores[i], highest);
    }
    return highest;
}

/// Writes one row of unnormalised softmax, and gives its sum.
template <typename T>
EAGLE_INLINE float weigh(const float* scores, int length, int keys, float highest, float scale,
                         std::byte* row) {
    constexpr int count = perChunk<T>;
    float sums[count] = {};
    for (int first = 0; first < keys; first += count, row += tileRows * chunkBytes) {
        auto* to = reinterpret_cast<T*>(row);
#pragma omp simd
        for (int i = 0; i < count; ++i) {
            const float weight = exponential((scores[first + i] - highest) * scale);
            const float seen = first + i < length ? weight : 0.F;
            sums[i] += seen;
            put(to[i], seen);
        }
    }
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; ++i) {
        sum += sums[i];
    }
    return sum;
}

template <typename T>
void attendTile(const AttentionStep& step, int head, std::int64_t top, int rows) {
    const int group = step.heads / step.keyHeads;
    const std::int64_t size = roundedUp(step.headSize, outputBlock);
    const auto offsetOf = [&](int row, int headsOfToken) {
        return ((top + row) / group * headsOfToken + head * group + (top + row) % group) *
               step.headSize;
    };
    Part parts[2];
    for (int row = 0; row < rows; ++row) {
        const Token& token = step.tokens[(top + row) / group];
        parts[0].sequences[row] = token.prefix;
        parts[0].lengths[row] = token.prefixLength;
        parts[1].sequences[row] = token.own;
        parts[1].lengths[row] = token.visible;
    }
    for (Part& part : parts) {
        // The extra line keeps the rows from falling on the same sets of the cache.
        part.forEachRun(rows, [&](int, int, int keys) {
            part.stride = greater<std::int64_t>(part.stride, keys + chunkWords);
        });
    }
    constexpr std::int64_t columnBytes = tileRows * sizeof(float);
    std::byte* next = scratch(columnBytes * (3 * size + 2 * (parts[0].stride + parts[1].stride)));
    const auto take = [&](std::int64_t columns) {
        return (next += columns * columnBytes) - columns * columnBytes;
    };
    std::byte* queries = take(size);
    const std::int64_t chunks = size / perChunk<T>;
    float highest[tileRows];
    float totals[tileRows] = {};
    for (int row = 0; row < rows; ++row) {
        const float* query = step.qkv + offsetOf(row, step.heads + 2 * step.keyHeads);
        fillRow<T>(queries + row * chunkBytes, chunks, step.headSize,
                   [query](int i) { return query[i]; });
        highest[row] = -1e30F;
    }
    for (Part& part : parts) {
        part.scores = reinterpret_cast<float*>(take(part.stride));
        part.weights = take(part.stride);
        part.results = reinterpret_cast<float*>(take(size));
        part.forEachRun(rows, [&](int first, int count, int keys) {
            const Head<T> from(step, part.sequences[first], head);
            for (int key = 0; key < keys; key += panelWidth) {
                multiplyTile<T, T>(count,
                                   {queries + first * chunkBytes, from.keys + key * size, chunks,
                                    part.scores + first * part.stride + key, part.stride});
            }
            for (int row = first; row < first + count; ++row) {
                highest[row] = greater(highest[row], highestOf(part.scores + row * part.stride,
                                                               part.lengths[row], keys));
            }
        });
    }
    const float scale = 1 / __builtin_sqrtf(static_cast<float>(step.headSize));
    for (Part& part : parts) {
        part.forEachRun(rows, [&](int first, int count, int keys) {
            for (int row = first; row < first + count; ++row) {
                totals[row] += weigh<T>(part.scores + row * part.stride, part.lengths[row], keys,
                                        highest[row], scale, part.weights + row * chunkBytes);
            }
            const Head<T> from(step, part.sequences[first], head);
            for (int column = 0; column < step.headSize; column += panelWidth) {
                multiplyTile<T, T>(count, {part.weights + first * chunkBytes,
                                           from.values + column * from.capacity, keys / perChunk<T>,
                                           part.results + first * size + column, size});
            }
        });
    }
    for (int row = 0; row < rows; ++row) {
        float* out = step.output + offsetOf(row, step.heads);
        const float* before = parts[0].results + row * size;
        const float* own = parts[1].results + row * size;
        const bool prefixed = parts[0].lengths[row] > 0;
        const float share = 1 / totals[row];
#pragma omp simd
        for (int i = 0; i < step.headSize; ++i) {
            out[i] = (prefixed ? before[i] + own[i] : own[i]) * share;
        }
    }
}

template <typename T>
void attendAs(const AttentionStep& step) {
    const std::int64_t rows = step.count * (step.heads / step.keyHeads);
#pragma omp parallel
    {
#pragma omp for
        for (std::int64_t token = 0; token < step.count; ++token) {
            for (int head = 0; head < step.keyHeads; ++head) {
                store<T>(step, token, head);
            }
        }
#pragma omp for collapse(2) schedule(guided) nowait
        for (int head = 0; head < step.keyHeads; ++head) {
            for (std::int64_t top = 0; top < rows; top += tileRows) {
                attendTile<T>(step, head, top, lesser<std::int64_t>(tileRows, rows - top));
            }
        }
    }
}

inline void attend(const AttentionStep& step) {
    if (step.number == Number::Fp32) {
        attendAs<float>(step);
    } else if constexpr (hasBf16) {
        attendAs<std::conditional_t<hasBf16, Bf16, float>>(step);
    }
}

} // namespace eagle::model::cpu::EAGLE_NAMESPACE
// NOLINTEND(modernize-avoid-c-arrays)
