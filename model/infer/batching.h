#pragma once

// Which questions of which clips run together.

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <vector>

namespace eagle::model {

/// The memory that a clip takes while its questions are answered.
struct Need {
    struct Question {
        int index = 0;
        std::int64_t bytes = 0;
    };

    int clip = 0;
    std::int64_t bytes = 0; ///< Once, however many questions there are.
    std::vector<Question> questions;
};

struct OutOfMemory : std::exception {};

class Batcher {
public:
    Batcher(int clips, int questions) : usual_{clips, questions}, most_(usual_) {}

    /// Takes from the front of `waiting` as much as fits in `free`, and at least one question, and
    /// runs it. If `run` throws OutOfMemory, the batch goes back and the next sixteen are half its
    /// size. If there is nothing left to halve, the exception passes on.
    void runNext(std::deque<Need>& waiting, std::int64_t free,
                 const std::function<void(const std::vector<Need>&)>& run);

private:
    std::vector<Need> take(std::deque<Need>& waiting, std::int64_t free) const;

    struct Limits {
        int clips;
        int questions;
    };

    Limits usual_;
    Limits most_;
    int successes_ = 0; ///< Since memory last ran out.
};

} // namespace eagle::model
