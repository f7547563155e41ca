#pragma once

// Where a model's tensors come from. Their names here start with "text.", "lm_head.", "vision.",
// "projector." or "adapters.", whichever of transformers' prefixes the files use.

#include "model/weights/safetensors.h"

#include <set>

namespace eagle::model {

class TensorSource {
public:
    virtual ~TensorSource() = default;
    virtual bool has(const std::string& name) const = 0;
    /// Of any float type, on any device. Undefined from a source that only measures.
    virtual Tensor take(const std::string& name, const Shape& shape) = 0;
    /// The model has no use for the tensors whose names start so.
    virtual void skip(const std::string& /*prefix*/) {}
};

/// A base's safetensors, with the projector and adapters of an EAGLE checkpoint if one is given.
class TensorFiles : public TensorSource {
public:
    TensorFiles(const std::filesystem::path& base, const std::filesystem::path& adapters);

    bool has(const std::string& name) const override { return tensors_.contains(name); }
    Tensor take(const std::string& name, const Shape& shape) override;
    const std::map<std::string, StoredTensor>& all() const { return tensors_; }

private:
    void add(const std::filesystem::path& file);

    std::map<std::string, StoredTensor> tensors_;
};

/// Compares what a model asks for with what the files hold, without reading a tensor.
class Survey : public TensorSource {
public:
    explicit Survey(const TensorFiles& files);

    bool has(const std::string& name) const override { return files_.has(name); }
    Tensor take(const std::string& name, const Shape& shape) override;
    void skip(const std::string& prefix) override;
    /// Throws one Failure that names all that is missing, misshapen or left over.
    void conclude(const std::string& model) const;

private:
    const TensorFiles& files_;
    std::set<std::string> unused_;
    std::vector<std::string> problems_;
};

/// Lets a model be measured from its configuration alone.
class NoTensors : public TensorSource {
public:
    bool has(const std::string& /*name*/) const override { return false; }
    Tensor take(const std::string& /*name*/, const Shape& /*shape*/) override { return {}; }
};

/// Weights that keep activations near 1, for checks and benchmarks. The same on each run.
class RandomTensors : public TensorSource {
public:
    explicit RandomTensors(at::Device where) : where_(where) {}

    bool has(const std::string& /*name*/) const override { return false; }
    Tensor take(const std::string& name, const Shape& shape) override;

private:
    at::Device where_;
};

} // namespace eagle::model
