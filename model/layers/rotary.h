#pragma once

#include "model/ops/attention.h"

namespace eagle::model {

/// How far each pair of a head's values is turned, for some tokens.
class Angles {
public:
    Angles(const Device& device, const Tensor& radians);
    /// Turns the queries and keys of `qkv` in place.
    void rotate(const Tensor& qkv, HeadShape shape) const;

private:
    const Device& device_;
    Tensor cos_; ///< [tokens, head size / 2], fp32
    Tensor sin_;
};

/// Rotary positions over one or more axes.
class Rotary {
public:
    /// For each pair of a head: its frequency, and which of a token's three positions it follows.
    struct Table {
        std::vector<float> frequencies;
        std::vector<int> axes;

        /// `count` falling powers of `base`, along `axis`.
        void append(int count, double base, int axis);
    };

    Rotary(Device device, const Table& table);
    /// `positions` holds three whole numbers for each token, on the device.
    Angles operator()(const Tensor& positions) const;

private:
    Device device_;
    Tensor frequencies_;
    Tensor axes_;
};

} // namespace eagle::model
