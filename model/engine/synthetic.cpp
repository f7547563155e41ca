#include "model/engine/synthetic.h"

#include <ATen/CPUGeneratorImpl.h>
#include <random>

namespace eagle::model {

std::vector<SyntheticModel> smallModels() {
    return {{"SmolVLM2", R"({"model_type": "smolvlm", "scale_factor": 2,
        "vision_config": {"hidden_size": 128, "intermediate_size": 200, "num_hidden_layers": 2,
            "num_attention_heads": 2, "image_size": 96, "patch_size": 8},
        "text_config": {"vocab_size": 300, "hidden_size": 192, "intermediate_size": 256,
            "num_hidden_layers": 2, "num_attention_heads": 6, "num_key_value_heads": 2,
            "head_dim": 64}})",
             96, 96, 12},
            {"LLaVA-1.5", R"({"model_type": "llava",
        "vision_config": {"hidden_size": 128, "intermediate_size": 200, "num_hidden_layers": 3,
            "num_attention_heads": 2, "image_size": 168, "patch_size": 14},
        "text_config": {"vocab_size": 300, "hidden_size": 256, "intermediate_size": 256,
            "num_hidden_layers": 2, "num_attention_heads": 2}})",
             168, 168, 0},
            {"Qwen3-VL", R"({"model_type": "qwen3_vl",
        "vision_config": {"hidden_size": 144, "intermediate_size": 200, "depth": 3, "num_heads": 2,
            "num_position_embeddings": 64, "deepstack_visual_indexes": [0, 1]},
        "text_config": {"model_type": "qwen3_vl_text", "vocab_size": 300, "hidden_size": 192,
            "intermediate_size": 256, "num_hidden_layers": 3, "num_attention_heads": 4,
            "num_key_value_heads": 2}})",
             192, 128, 8}};
}

std::vector<SyntheticModel> realShapes() {
    return {{"SmolVLM2-500M", R"({"model_type": "smolvlm", "scale_factor": 4,
        "vision_config": {"hidden_size": 768, "num_attention_heads": 12, "image_size": 512,
            "patch_size": 16},
        "text_config": {"vocab_size": 49280, "hidden_size": 960, "intermediate_size": 2560,
            "num_attention_heads": 15, "num_key_value_heads": 5}})",
             512, 512, 12},
            {"Qwen3-VL-2B", R"({"model_type": "qwen3_vl",
        "vision_config": {"hidden_size": 1024, "intermediate_size": 4096, "depth": 24,
            "deepstack_visual_indexes": [5, 11, 17]},
        "text_config": {"model_type": "qwen3_vl_text", "hidden_size": 2048, "intermediate_size": 6144,
            "num_hidden_layers": 28, "num_attention_heads": 16, "num_key_value_heads": 8}})",
             512, 288, 8},
            {"LLaVA-1.5-13B", R"({"model_type": "llava",
        "vision_config": {"hidden_size": 1024, "intermediate_size": 4096, "num_hidden_layers": 24,
            "num_attention_heads": 16, "image_size": 336, "patch_size": 14},
        "text_config": {"vocab_size": 32064, "hidden_size": 5120, "intermediate_size": 13824,
            "num_hidden_layers": 40, "num_attention_heads": 40}})",
             336, 336, 0}};
}

Blueprint syntheticBlueprint(const SyntheticModel& model, int adapterWidth) {
    return {.config = Config::parse(model.config, model.name), .adapterWidth = adapterWidth};
}

void answerAll(Answerer& answerer, std::vector<ClipJob>& jobs) {
    std::vector<ClipJob*> clips;
    clips.reserve(jobs.size());
    for (ClipJob& job : jobs) {
        clips.push_back(&job);
    }
    answerer.answer(clips);
}

ClipJob syntheticJob(const Network& network, const SyntheticModel& model,
                     const SyntheticClip& clip) {
    std::mt19937 random(clip.seed);
    const auto words = [&](int count) {
        std::vector<int> ids(count);
        std::ranges::generate(ids, [&] { return random() % network.decoder().shape().vocabulary; });
        return ids;
    };
    const Pictures pictures = network.picturesOf({.width = model.frameWidth,
                                                  .height = model.frameHeight,
                                                  .times = std::vector<double>(clip.frames)});
    ClipJob job{.pixels = at::randint(256, {clip.frames, model.frameHeight, model.frameWidth, 3},
                                      at::detail::createCPUGenerator(clip.seed), at::kByte),
                .sampling = {.ignoreEos = true},
                .onTokens = [](int, const std::vector<int>&, ClipJob::Ending) {}};
    for (int picture = 0; picture < pictures.count; ++picture) {
        for (const int id : words((picture == 0 ? 35 : 0) + model.wordsPerFrame)) {
            job.prefix.addToken(id);
        }
        job.prefix.addPicture(pictures.grid, network.vision()->framesPerPicture() > 1);
    }
    for (int question = 0; question < clip.questions; ++question) {
        job.questions.push_back(
            {words(12 + question), clip.answerTokens, words(clip.answerTokens)});
    }
    return job;
}

} // namespace eagle::model
