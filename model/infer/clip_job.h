#pragma once

#include "model/ops/torch.h"
#include "model/text/prompter.h"

namespace eagle::model {

/// One clip's questions in tokens, and where their answers go. The callbacks run on the engine's
/// working thread.
struct ClipJob {
    struct Question {
        std::vector<int> suffix;
        int limit = 0; ///< Of the answer's tokens.
        std::vector<int> forced;
        bool answered = false;
    };
    enum class Ending { NotYet, Stopped, CutOff };

    Prefix prefix;
    /// 8-bit [frames, height, width, 3], or undefined for text alone.
    Tensor pixels;
    std::vector<Question> questions;
    protocol::Sampling sampling;
    std::set<int> stops;

    std::function<bool()> cancelled = [] { return false; };
    std::function<void(double fraction)> onReading = [](double) {};
    /// After each token, with all so far. A token that stops the answer is not among them.
    std::function<void(int question, const std::vector<int>& tokens, Ending ending)> onTokens;
    /// May be empty. Before each token is chosen: [vocabulary], fp32, on the CPU.
    std::function<void(int question, const Tensor& logits)> onLogits;
};

/// Nobody wants the batch's answers any more.
struct Abandoned : std::exception {};

} // namespace eagle::model
