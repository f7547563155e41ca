#pragma once

#include "model/infer/answerer.h"

namespace eagle::model {

/// A checkpoint that is known to be whole, to be of a known architecture and to fit its device.
/// Its weights are read when they are first needed.
class OpenModel {
public:
    /// Throws Failure.
    explicit OpenModel(const protocol::Open& request);

    const protocol::Opened& description() const { return description_; }
    const Prompter& prompter() const { return prompter_; }
    /// Knows every shape, and may have no weights yet.
    const Network& outline() const { return *outline_; }
    /// `progress` gets a fraction, and may throw.
    Answerer& load(const std::function<void(double)>& progress);
    void createCheckpoint(const protocol::Create& request);

private:
    /// Outlines the model with these weights. Gives the memory that one clip would then need.
    std::int64_t measure(Number weights);
    void choosePrecision(const std::string& wanted, bool anySize);

    std::string name_;
    Blueprint blueprint_;
    Family family_;
    std::optional<TensorFiles> files_;
    Prompter prompter_;
    Device device_;
    Tally tally_;
    std::unique_ptr<Network> outline_;
    protocol::Opened description_;
    std::unique_ptr<Network> network_;
    std::unique_ptr<Answerer> answerer_;
};

} // namespace eagle::model
