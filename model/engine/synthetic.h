#pragma once

// Models with random weights and clips of noise, for checks that need no files.

#include "model/infer/answerer.h"

namespace eagle::model {

struct SyntheticModel {
    const char* name;
    const char* config;
    int frameWidth;
    int frameHeight;
    int wordsPerFrame; ///< Tokens of text between the frames.
};

/// One of each architecture, a few layers deep, with heads of the real sizes.
std::vector<SyntheticModel> smallModels();
/// SmolVLM2-500M, Qwen3-VL-2B and LLaVA-1.5-13B at their real shapes.
std::vector<SyntheticModel> realShapes();

Blueprint syntheticBlueprint(const SyntheticModel& model, int adapterWidth);

struct SyntheticClip {
    int seed = 0;
    int frames = 0;
    int questions = 0;
    int answerTokens = 0;
};

/// Its prompts are as long as real ones, and its answers run to their limit.
ClipJob syntheticJob(const Network& network, const SyntheticModel& model,
                     const SyntheticClip& clip);

void answerAll(Answerer& answerer, std::vector<ClipJob>& jobs);

} // namespace eagle::model
