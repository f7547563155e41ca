#include "model/ops/attention.h"

namespace eagle::model {
namespace {

cpu::Sequence sequenceOf(const KeyCache& cache, int index) {
    return {cache.block.get() + cache.starts.at(index) * cache.tokenBytes,
            cache.capacities.at(index)};
}

class PackedAttention : public Attention {
public:
    PackedAttention(const KeyCache& own, const KeyCache* prefixes, Sees sees)
        : own_(own), prefixes_(prefixes), sees_(sees) {}

    void expect(const std::vector<Run>& runs) override {
        tokens_.clear();
        for (const Run& run : runs) {
            const cpu::Sequence own = sequenceOf(own_, run.sequence);
            const auto prefix = prefixes_ ? sequenceOf(*prefixes_, run.prefix) : cpu::Sequence{};
            const int end = run.past + run.count;
            TORCH_INTERNAL_ASSERT(end <= own.capacity);
            for (int position = run.past; position < end; ++position) {
                tokens_.push_back({own, position, sees_ == Sees::All ? end : position + 1, prefix,
                                   prefix.capacity});
            }
        }
    }

    Tensor operator()(int layer, const Tensor& qkv) const override {
        TORCH_INTERNAL_ASSERT(qkv.size(0) == std::ssize(tokens_) && qkv.is_contiguous());
        const HeadShape& shape = own_.shape;
        Tensor output = at::empty({qkv.size(0), shape.queryWidth()}, qkv.options());
        own_.device.kernels->attend({shape.heads, shape.keyHeads, shape.size,
                                     own_.device.computed(), layer, tokens_.data(), qkv.size(0),
                                     qkv.data_ptr<float>(), output.data_ptr<float>()});
        return output;
    }

private:
    const KeyCache& own_;
    const KeyCache* prefixes_;
    Sees sees_;
    std::vector<cpu::Token> tokens_;
};

} // namespace

std::unique_ptr<Attention> packedAttention(const KeyCache& own, const KeyCache* prefixes,
                                           Attention::Sees sees) {
    return std::make_unique<PackedAttention>(own, prefixes, sees);
}

} // namespace eagle::model
