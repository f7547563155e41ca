#include "model/infer/answerer.h"

#include "model/infer/reading.h"
#include "model/protocol/failure.h"

namespace eagle::model {
namespace {

constexpr std::size_t clipsKept = 4;

std::int64_t cacheBytes(const Network& network, std::int64_t tokens) {
    const DecoderShape& shape = network.decoder().shape();
    return tokens * KeyCache::bytesPerToken(network.device(), shape.heads, shape.layers);
}

/// Of the activations, while that many tokens pass through a layer.
std::int64_t passingBytes(const Network& network, std::int64_t tokens) {
    const DecoderShape& shape = network.decoder().shape();
    const auto each = static_cast<std::int64_t>(network.device().options().dtype().itemsize());
    return tokens * each * (4 * shape.mlpWidth + 8 * shape.width);
}

bool samePixels(const Tensor& a, const Tensor& b) {
    return a.defined() && b.defined()
               ? a.sizes() == b.sizes() && std::memcmp(a.data_ptr(), b.data_ptr(), a.nbytes()) == 0
               : a.defined() == b.defined();
}

} // namespace

Answerer::Answerer(const Network& network, std::int64_t weightBytes)
    : network_(network), weightBytes_(weightBytes),
      batcher_(network.device().packed ? 1 : 64, network.device().cuda ? 1024 : 96) {}

std::int64_t Answerer::bytesFor(const Network& network, std::int64_t tokens) {
    return cacheBytes(network, tokens) + passingBytes(network, tokens);
}

std::int64_t Answerer::keptBytes() const {
    std::int64_t bytes = 0;
    for (const Kept& kept : kept_) {
        const auto& thread = kept.thread.cache;
        bytes +=
            cacheBytes(network_, kept.cache.starts.back() + (thread ? thread->starts.back() : 0));
    }
    return bytes;
}

std::int64_t Answerer::freeBytes() const {
    return network_.device().freeBytes(weightBytes_ + keptBytes());
}

Answerer::Kept& Answerer::prefixOf(const ClipJob& clip) {
    const auto found = std::ranges::find_if(kept_, [&](const Kept& kept) {
        return kept.prefix.ids == clip.prefix.ids && samePixels(kept.pixels, clip.pixels);
    });
    if (found == kept_.end()) {
        kept_.push_front({clip.prefix, clip.pixels, readClips(network_, {&clip})});
    } else {
        kept_.splice(kept_.begin(), kept_, found);
    }
    if (kept_.size() > clipsKept) {
        kept_.pop_back();
    }
    return kept_.front();
}

void Answerer::runBatch(const std::vector<ClipJob*>& clips, const std::vector<Need>& batch) {
    std::vector<const ClipJob*> read;
    std::vector<Asked> questions;
    std::int64_t bytes = 0;
    for (const Need& need : batch) {
        ClipJob* clip = clips[need.clip];
        for (const Need::Question& question : need.questions) {
            if (!clip->questions[question.index].answered && !clip->cancelled()) {
                if (read.empty() || read.back() != clip) {
                    read.push_back(clip);
                    bytes += need.bytes;
                }
                questions.push_back({clip, static_cast<int>(read.size()) - 1, question.index});
                bytes += question.bytes;
            }
        }
    }
    if (read.size() > 1) {
        kept_.clear();
        decode(network_, readClips(network_, read), questions);
    } else if (!read.empty()) {
        while (kept_.size() > 1 && 2 * bytes > freeBytes()) {
            kept_.pop_back();
        }
        Kept& kept = prefixOf(*read.front());
        questions.size() == 1 && 2 * bytes < freeBytes()
            ? decode(network_, kept.cache, questions.front(), kept.thread)
            : decode(network_, kept.cache, questions);
    }
}

void Answerer::answer(const std::vector<ClipJob*>& clips) {
    std::deque<Need> waiting;
    std::int64_t longest = 0;
    const std::int64_t logitBytes = std::int64_t(8) * network_.decoder().shape().vocabulary;
    for (int index = 0; index < std::ssize(clips); ++index) {
        const ClipJob& clip = *clips[index];
        Need need{index, cacheBytes(network_, std::ssize(clip.prefix.ids))};
        for (const ClipJob::Question& question : clip.questions) {
            need.questions.push_back({static_cast<int>(need.questions.size()),
                                      bytesFor(network_, std::ssize(question.suffix)) +
                                          cacheBytes(network_, question.limit) + logitBytes});
        }
        longest = std::max(longest, std::ssize(clip.prefix.ids));
        if (!need.questions.empty()) {
            waiting.push_back(std::move(need));
        }
    }
    const auto run = [&](const std::vector<Need>& batch) {
        try {
            runBatch(clips, batch);
            return;
        } catch (const Abandoned&) {
            return;
        } catch (const c10::OutOfMemoryError&) {
            kept_.clear();
        } catch (const std::bad_alloc&) {
            kept_.clear();
        }
        network_.device().releaseSpare();
        throw OutOfMemory();
    };
    try {
        while (!waiting.empty()) {
            // A fifth is left for the frame encoder, for gaps, and for other programs.
            const std::int64_t room = (freeBytes() + keptBytes()) / 5 * 4;
            batcher_.runNext(waiting, room - passingBytes(network_, longest), run);
        }
    } catch (const OutOfMemory&) {
        throw Failure("Even a single question does not fit in ", network_.device().memoryName(),
                      ". "
                      "Close other programs, or use --precision int8 or fewer tokens a frame.");
    }
}

} // namespace eagle::model
