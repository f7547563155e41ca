// Attention over the prefix and over a sequence's own tokens in two calls, joined by their
// log-sum-exps. That is exact going forward, but autograd through it is wrong.

#include "model/ops/attention.h"

namespace eagle::model {
namespace {

/// Which queries look at which rows of a cache, as the flash kernel takes it.
struct Segments {
    std::vector<int> queryStarts{0};
    std::vector<int> keyStarts;
    std::vector<int> keyCounts;
    Tensor onDevice; ///< All three. The first two end with one more entry.

    void clear() {
        queryStarts = {0};
        keyStarts.clear();
        keyCounts.clear();
    }
    void add(int queries, int keyStart, int keys) {
        queryStarts.push_back(queryStarts.back() + queries);
        keyStarts.push_back(keyStart);
        keyCounts.push_back(keys);
    }
    void upload(const Device& device) {
        std::vector<int> all = queryStarts;
        all.insert(all.end(), keyStarts.begin(), keyStarts.end());
        all.push_back(keyStarts.back() + keyCounts.back());
        all.insert(all.end(), keyCounts.begin(), keyCounts.end());
        device.upload(onDevice, all);
    }
};

struct Attended {
    Tensor output; ///< [tokens, heads, size]
    Tensor lse;    ///< [heads, tokens], fp32
};

struct Operands {
    Tensor queries; ///< [tokens, heads, size]
    Tensor keys;    ///< [rows, key heads, size]
    Tensor values;
    bool causal;
};

Attended flashAttend(const Operands& in, const Segments& segments, int longestKeys) {
    // Only the call for whole batches splits the keys between the GPU's cores, and the few queries
    // on one clip's prefix would leave most of them idle.
    if (segments.keyCounts.size() == 1 && !in.causal) {
        const auto keysOf = [&](const Tensor& rows) {
            return rows.narrow(0, segments.keyStarts[0], segments.keyCounts[0]).unsqueeze(0);
        };
        const auto result = at::_flash_attention_forward(
            in.queries.unsqueeze(0), keysOf(in.keys), keysOf(in.values), std::nullopt, std::nullopt,
            in.queries.size(0), segments.keyCounts[0], 0.0, false, false, std::optional<double>());
        return {std::get<0>(result)[0].contiguous(), std::get<1>(result)[0].contiguous()};
    }
    // With a longest query of 1 and grouped heads, the kernel lays its log-sum-exps out otherwise.
    int longestQueries = 2;
    const std::int64_t count = std::ssize(segments.keyCounts);
    for (std::int64_t i = 0; i < count; ++i) {
        longestQueries =
            std::max(longestQueries, segments.queryStarts[i + 1] - segments.queryStarts[i]);
    }
    const auto parts = segments.onDevice.split_with_sizes({count + 1, count + 1, count});
    // Its causal mask is aligned to the last key, as a cache needs.
    const auto result = at::_flash_attention_forward(
        in.queries, in.keys, in.values, parts[0], parts[1], longestQueries, longestKeys, 0.0,
        in.causal, false, std::optional<double>(), std::nullopt, std::nullopt, parts[2]);
    return {std::get<0>(result).contiguous(), std::get<1>(result).contiguous()};
}

Attended plainAttend(const Operands& in, const Segments& segments) {
    const std::int64_t group = in.queries.size(1) / in.keys.size(1);
    std::vector<Tensor> outputs;
    std::vector<Tensor> lses;
    for (std::size_t i = 0; i < segments.keyCounts.size(); ++i) {
        const auto headsOf = [&](const Tensor& rows) {
            return rows.narrow(0, segments.keyStarts[i], segments.keyCounts[i])
                .transpose(0, 1)
                .to(at::kFloat)
                .repeat_interleave(group, 0);
        };
        const Tensor queries =
            in.queries.slice(0, segments.queryStarts[i], segments.queryStarts[i + 1])
                .transpose(0, 1);
        // [heads, queries, keys]
        Tensor scores = queries.to(at::kFloat).bmm(headsOf(in.keys).transpose(1, 2));
        scores.div_(std::sqrt(static_cast<double>(queries.size(2))));
        if (in.causal) {
            const Tensor later =
                at::ones(scores.sizes().slice(1), scores.options().dtype(at::kBool))
                    .triu(scores.size(2) - scores.size(1) + 1);
            scores.masked_fill_(later, -std::numeric_limits<float>::infinity());
        }
        lses.push_back(scores.logsumexp(2));
        outputs.push_back(scores.softmax(2).bmm(headsOf(in.values)).transpose(0, 1));
    }
    return {at::cat(outputs).to(in.queries.dtype()).contiguous(), at::cat(lses, 1)};
}

class LibraryAttention : public Attention {
public:
    LibraryAttention(const KeyCache& own, const KeyCache* prefixes, Sees sees)
        : own_(own), prefixes_(prefixes), sees_(sees) {}

    void expect(const std::vector<Run>& runs) override {
        std::vector<int> rows;
        ofOwn_.clear();
        ofPrefixes_.clear();
        int lastPrefix = -1;
        for (const Run& run : runs) {
            TORCH_INTERNAL_ASSERT(run.past + run.count <= own_.capacities.at(run.sequence));
            for (int i = 0; i < run.count; ++i) {
                rows.push_back(own_.starts[run.sequence] + run.past + i);
            }
            ofOwn_.add(run.count, own_.starts[run.sequence], run.past + run.count);
            if (std::exchange(lastPrefix, run.prefix) == run.prefix) {
                ofPrefixes_.queryStarts.back() += run.count;
            } else if (prefixes_) {
                ofPrefixes_.add(run.count, prefixes_->starts.at(run.prefix),
                                prefixes_->capacities.at(run.prefix));
            }
        }
        own_.device.upload(rows_, rows, at::kLong);
        ofOwn_.upload(own_.device);
        if (prefixes_) {
            ofPrefixes_.upload(own_.device);
        }
    }

    Tensor operator()(int layer, const Tensor& qkv) const override {
        const HeadShape& shape = own_.shape;
        own_.storage[layer].index_copy_(0, rows_, qkv.slice(1, shape.queryWidth()));
        const Tensor queries =
            qkv.narrow(1, 0, shape.queryWidth()).unflatten(1, {shape.heads, shape.size});
        const auto attend = [&](const KeyCache& cache, const Segments& segments, bool causal) {
            const Tensor both = cache.storage[layer].unflatten(1, {2, shape.keyHeads, shape.size});
            const Operands operands{queries, both.select(1, 0), both.select(1, 1), causal};
            return cache.device.hasFlashAttention()
                       ? flashAttend(operands, segments, std::ranges::max(cache.capacities))
                       : plainAttend(operands, segments);
        };
        const Attended own = attend(own_, ofOwn_, sees_ == Sees::Past);
        if (prefixes_) {
            const Attended before = attend(*prefixes_, ofPrefixes_, false);
            withElements(own.output, [&]<typename T>(T* into) {
                own_.device.run(Merge<T>{qkv.size(0) * shape.heads, shape.size, into,
                                         static_cast<const T*>(before.output.data_ptr()),
                                         own.lse.data_ptr<float>(), before.lse.data_ptr<float>(),
                                         shape.heads});
            });
        }
        return own.output.flatten(1);
    }

private:
    const KeyCache& own_;
    const KeyCache* prefixes_;
    Sees sees_;
    Tensor rows_; ///< Where each token's key and value go.
    Segments ofOwn_;
    Segments ofPrefixes_;
};

} // namespace

std::unique_ptr<Attention> libraryAttention(const KeyCache& own, const KeyCache* prefixes,
                                            Attention::Sees sees) {
    return std::make_unique<LibraryAttention>(own, prefixes, sees);
}

} // namespace eagle::model
