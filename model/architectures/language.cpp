#include "model/architectures/language.h"

#include <numbers>

namespace eagle::model {
namespace {

struct Usual {
    int vocabulary;
    int context;
    int mlpWidth;
    int keyHeads; ///< 0 for as many as there are heads.
    int headSize; ///< 0 for an equal share of the width.
    double theta;
};

Usual usualOf(const Config& type) {
    const std::map<std::string, Usual> known{
        {"llama", {32000, 2048, 11008, 0, 0, 1e4}},
        {"qwen2", {151936, 32768, 22016, 32, 0, 1e4}},
        {"qwen3", {151936, 32768, 22016, 32, 128, 1e4}},
        {"qwen3_vl_text", {151936, 128000, 22016, 32, 128, 5e5}}};
    const auto found = known.find(type.text("llama"));
    if (found == known.end()) {
        type.refuse("is not supported: the language model must be Llama, Qwen2 or Qwen3");
    }
    return found->second;
}

/// Llama 3 slows the slowest frequencies down, and blends in between.
float stretched(float frequency, const Config& rope) {
    const double turns =
        rope["original_max_position_embeddings"].size(8192) * frequency / (2 * std::numbers::pi);
    const double low = rope["low_freq_factor"].real(1);
    const double kept =
        std::clamp((turns - low) / (rope["high_freq_factor"].real(4) - low), 0., 1.);
    return static_cast<float>(frequency * (kept + (1 - kept) / rope["factor"].real(8)));
}

Rotary::Table rotaryOf(const Config& text, int headSize, double usualTheta, bool spatial) {
    const Config rope = text["rope_scaling"] | text["rope_parameters"];
    const Config partial = rope["partial_rotary_factor"] | text["partial_rotary_factor"];
    if (partial.real(1) != 1) {
        partial.refuse();
    }
    Rotary::Table table;
    table.append(headSize / 2, (rope["rope_theta"] | text["rope_theta"]).real(usualTheta), 0);
    const Config type = rope["rope_type"] | rope["type"];
    for (float& frequency : table.frequencies) {
        if (type.text() == "linear") {
            frequency /= static_cast<float>(rope["factor"].real(1));
        } else if (type.text() == "llama3") {
            frequency = stretched(frequency, rope);
        } else if (type.text("default") != "default") {
            type.refuse();
        }
    }
    // Time, row and column take turns, until the rows' and the columns' shares are used up.
    const std::vector<Config> shares = rope["mrope_section"].items();
    for (int i = 0; spatial && i < headSize / 2; ++i) {
        const int share = shares.size() == 3 ? shares[i % 3].size(0) : 20;
        table.axes[i] = i < 3 * share ? i % 3 : 0;
    }
    return table;
}

} // namespace

DecoderShape decoderShapeOf(const Config& config) {
    const Config text = config["text_config"] | config;
    const std::string type = text["model_type"].text("llama");
    const Usual usual = usualOf(text["model_type"]);
    if (text["hidden_act"].text("silu") != "silu") {
        text["hidden_act"].refuse();
    }
    if (text["use_sliding_window"].flag()) {
        text["use_sliding_window"].refuse();
    }
    const int width = text["hidden_size"].size(4096);
    const int heads = static_cast<int>(text["num_attention_heads"].whole(32, 1, 1024));
    const int keyHeads = text["num_key_value_heads"].size(usual.keyHeads ? usual.keyHeads : heads);
    const auto headSize = static_cast<int>(
        text["head_dim"].whole(usual.headSize ? usual.headSize : width / heads, 8, 256));
    if (heads % keyHeads != 0) {
        text["num_key_value_heads"].refuse("does not divide the number of heads");
    }
    if (headSize % 8 != 0) {
        text["head_dim"].refuse("is not a multiple of 8");
    }
    const bool bias = text["attention_bias"].flag();
    return {.vocabulary = text["vocab_size"].size(usual.vocabulary),
            .context = text["max_position_embeddings"].size(usual.context),
            .layers = static_cast<int>(text["num_hidden_layers"].whole(32, 1, 512)),
            .width = width,
            .mlpWidth = text["intermediate_size"].size(usual.mlpWidth),
            .heads = {heads, keyHeads, headSize},
            .epsilon = text["rms_norm_eps"].real(1e-6),
            .rotary = rotaryOf(text, headSize, usual.theta, type == "qwen3_vl_text"),
            .qkvBias = bias || type == "qwen2",
            .outputBias = bias && type != "qwen2",
            .mlpBias = text["mlp_bias"].flag(),
            .normsHeads = type.starts_with("qwen3"),
            .tied = config["tie_word_embeddings"].flag() || text["tie_word_embeddings"].flag()};
}

} // namespace eagle::model
