#pragma once

#include "model/ops/torch.h"

#include <filesystem>
#include <map>

namespace eagle::model {

/// A tensor in a file that is mapped into memory. Nothing is read until it is used.
struct StoredTensor {
    std::string file;
    std::string name;
    std::string type; ///< As the file spells it.
    Shape shape;
    std::shared_ptr<std::byte> data;
    std::int64_t bytes = 0;

    bool isFloat() const { return type == "F32" || type == "BF16" || type == "F16"; }
    /// Read-only. When its last view goes, the pages that it touched are given back.
    Tensor view() const;
};

/// Throws Failure for a file that is damaged or cut off.
std::vector<StoredTensor> readSafetensors(const std::filesystem::path& file);
/// As float32.
void writeSafetensors(const std::filesystem::path& file,
                      const std::map<std::string, Tensor>& tensors);

} // namespace eagle::model
