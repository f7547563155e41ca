#pragma once

#include "model/infer/batching.h"
#include "model/infer/decoding.h"

#include <list>

namespace eagle::model {

/// Answers clips' questions in batches that fit the device's memory, reading each clip once. It
/// keeps the last few clips that ran alone, and knows them again by their tokens and pixels.
class Answerer {
public:
    /// `weightBytes` is what the network holds on its device.
    Answerer(const Network& network, std::int64_t weightBytes);

    /// How many clips are worth having at hand.
    static int clipsAtOnce(const Device& device) { return device.cuda ? 64 : 1; }
    /// The least memory that answering a prompt takes, besides the weights.
    static std::int64_t bytesFor(const Network& network, std::int64_t tokens);

    /// Returns when each question is answered or its clip is cancelled. Throws Failure.
    void answer(const std::vector<ClipJob*>& clips);

private:
    struct Kept {
        Prefix prefix;
        Tensor pixels;
        KeyCache cache;
        Thread thread;
    };

    std::int64_t keptBytes() const;
    std::int64_t freeBytes() const;
    void runBatch(const std::vector<ClipJob*>& clips, const std::vector<Need>& batch);
    Kept& prefixOf(const ClipJob& clip);

    const Network& network_;
    std::int64_t weightBytes_;
    Batcher batcher_;
    std::list<Kept> kept_; ///< The latest first.
};

} // namespace eagle::model
