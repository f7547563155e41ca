#pragma once

// Matrix products and attention for the CPU, on plain arrays and OpenMP's threads.
//
// LibTorch's own reach a sixth of the processor's peak in attention and a sixth on a few rows, and
// its 8-bit weights slow prefill down. These also add up each row in one fixed order, so a row's
// result is the same, bit for bit, whatever it is batched with.

#include "model/ops/pointwise.h"

#include <cstddef>
#include <vector>

namespace eagle::model::cpu {

enum class Number { Fp32, Bf16, Int8 };
enum class Activation { None, GeluTanh, QuickGelu };

EAGLE_INLINE constexpr std::int64_t roundedUp(std::int64_t count, std::int64_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// Lengths that every instruction set's panels and chunks divide.
constexpr int outputBlock = 32;
constexpr int inputBlock = 64;

/// A linear layer's weights, rearranged into panels.
struct Matrix {
    int outputs = 0;
    int inputs = 0;
    Number stored = Number::Fp32;
    /// What inputs are rounded to and multiplied in. No narrower than `stored`.
    Number computed = Number::Fp32;
    void* panels = nullptr; ///< Both lengths rounded up to their blocks.
    /// For Int8: each output's scale, then its weights' sum, each rounded up to outputBlock.
    float* scales = nullptr;
};

struct Product {
    const float* input; ///< [rows, inputs]
    float* output;      ///< [rows, outputs]
    std::int64_t rows;
    const float* bias; ///< May be null.
    Activation activation;
    bool add; ///< To what `output` holds.
};

/// One sequence's keys and values: for each layer and head, 2 x capacity x head size, with both
/// lengths rounded up to outputBlock. It must start as zeros.
struct Sequence {
    void* data = nullptr;
    int capacity = 0;
};

/// A token's place, and how many keys it sees of its own sequence and of the prefix before that.
struct Token {
    Sequence own;
    int position = 0;
    int visible = 0;
    Sequence prefix;
    int prefixLength = 0;
};

struct AttentionStep {
    int heads;
    int keyHeads;
    int headSize;
    Number number; ///< Of the sequences: Fp32 or Bf16.
    int layer;
    const Token* tokens;
    std::int64_t count;
    const float* qkv; ///< [count, (heads + 2 x keyHeads) x headSize]
    float* output;    ///< [count, heads x headSize]
};

/// The kernels as built for one instruction set.
struct Kernels {
    const char* name;
    bool multipliesBf16;
    bool multipliesInt8;
    void (*pack)(const Matrix& matrix, const float* const* rows);
    void (*multiply)(const Matrix& matrix, const Product& product);
    /// Stores the tokens' keys and values, then attends.
    void (*attend)(const AttentionStep& step);
    void (*run)(const Pointwise& operation);
};

/// Those that this processor can run, the fastest first.
std::vector<const Kernels*> usableKernels();

/// Intel's AMX, which these kernels do not use and LibTorch's do.
bool hasMatrixUnits();

/// At least `bytes` for this thread, aligned to a cache line. It lasts until the next call.
std::byte* scratch(std::size_t bytes);

} // namespace eagle::model::cpu
