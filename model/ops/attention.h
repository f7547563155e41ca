#pragma once

// Attention over cached keys and values, for many sequences in one call. A sequence may continue a
// prefix that lies in another cache, and any number may share one prefix, which is read once.

#include "model/ops/device.h"

namespace eagle::model {

struct HeadShape {
    int heads = 0;
    int keyHeads = 0;
    int size = 0;

    int queryWidth() const { return heads * size; }
    int keyWidth() const { return keyHeads * size; }
};

/// Room for some sequences' keys and values, in the layout of its device's attention.
struct KeyCache {
    KeyCache(const Device& device, HeadShape shape, int layers, std::vector<int> capacities);

    static std::int64_t bytesPerToken(const Device& device, HeadShape shape, int layers);

    Device device;
    HeadShape shape;
    std::vector<int> capacities;
    std::vector<int> starts;          ///< In tokens, and then the total.
    Tensor storage;                   ///< For LibTorch: [layers, tokens, keys then values].
    std::shared_ptr<std::byte> block; ///< For the packed kernels.
    std::int64_t tokenBytes = 0;
};

/// `count` new tokens of one sequence, which has `past` already.
struct Run {
    int sequence = 0;
    int past = 0;
    int count = 0;
    int prefix = 0; ///< A full sequence of the prefixes' cache, if there is such a cache.
};

class Attention {
public:
    enum class Sees { Past, All };

    /// The caches must outlive it. `prefixes` may be null.
    static std::unique_ptr<Attention> over(const KeyCache& own, const KeyCache* prefixes,
                                           Sees sees);
    virtual ~Attention() = default;

    /// Says which tokens the next calls bring, in order. Runs of one prefix must be neighbours. A
    /// recorded call stays valid if only the runs' `past` changes.
    virtual void expect(const std::vector<Run>& runs) = 0;
    /// Stores the keys and values of `qkv` [tokens, queries then keys then values], which is
    /// contiguous, and gives [tokens, query width].
    virtual Tensor operator()(int layer, const Tensor& qkv) const = 0;
};

// The two ways, in files of their own.
std::unique_ptr<Attention> packedAttention(const KeyCache& own, const KeyCache* prefixes,
                                           Attention::Sees sees);
std::unique_ptr<Attention> libraryAttention(const KeyCache& own, const KeyCache* prefixes,
                                            Attention::Sees sees);

} // namespace eagle::model
