#pragma once

// The part of LibTorch that the engine uses. It is precompiled, and far quicker than all of ATen.

#include <ATen/Context.h>
#include <ATen/DeviceAccelerator.h>
#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/_flash_attention_forward.h>
#include <ATen/ops/adaptive_avg_pool2d.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/ones.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/rms_norm.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/upsample_bilinear2d.h>
#include <ATen/ops/zeros.h>
#include <c10/core/InferenceMode.h>

// From ATen/Parallel.h, which needs an omp.h that clang-tidy lacks.
namespace at {
TORCH_API void init_num_threads(); // NOLINT(readability-identifier-naming)
TORCH_API int get_num_threads();   // NOLINT(readability-identifier-naming)
} // namespace at

namespace eagle::model {
using at::Tensor;
using Shape = std::vector<std::int64_t>;
} // namespace eagle::model
