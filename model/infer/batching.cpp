#include "model/infer/batching.h"

namespace eagle::model {

std::vector<Need> Batcher::take(std::deque<Need>& waiting, std::int64_t free) const {
    std::vector<Need> batch;
    int room = most_.questions;
    while (!waiting.empty() && std::ssize(batch) < most_.clips) {
        Need& next = waiting.front();
        free -= next.bytes;
        auto end = next.questions.begin();
        for (; end != next.questions.end() && room > 0 && end->bytes <= free; ++end, --room) {
            free -= end->bytes;
        }
        if (end == next.questions.begin() && batch.empty()) {
            ++end;
        }
        if (end != next.questions.end()) {
            // Only a clip that runs alone is split, because only then is its prefix kept.
            if (batch.empty()) {
                batch.push_back({next.clip, next.bytes, {next.questions.begin(), end}});
                next.questions.erase(next.questions.begin(), end);
            }
            break;
        }
        batch.push_back(std::move(next));
        waiting.pop_front();
    }
    return batch;
}

void Batcher::runNext(std::deque<Need>& waiting, std::int64_t free,
                      const std::function<void(const std::vector<Need>&)>& run) {
    const std::vector<Need> batch = take(waiting, free);
    try {
        run(batch);
        // What took the memory may have gone again.
        most_ = ++successes_ >= 16 ? usual_ : most_;
    } catch (const OutOfMemory&) {
        successes_ = 0;
        if (batch.size() > 1) {
            most_.clips = static_cast<int>(batch.size() / 2);
        } else if (batch.front().questions.size() > 1) {
            most_.clips = 1;
            most_.questions = static_cast<int>(batch.front().questions.size() / 2);
        } else {
            throw;
        }
        waiting.insert(waiting.begin(), batch.begin(), batch.end());
    }
}

} // namespace eagle::model
