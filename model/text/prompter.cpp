#include "model/text/prompter.h"

#include "model/protocol/failure.h"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace eagle::model {
namespace {

std::string chatTemplateIn(const std::filesystem::path& folder, const Config& settings) {
    if (std::filesystem::exists(folder / "chat_template.jinja")) {
        return readText(folder / "chat_template.jinja");
    }
    const Config given = settings["chat_template"];
    return given.isText() || given.items().empty() ? given.text()
                                                   : given.items().front()["template"].text();
}

/// The system sentence that a ChatML template falls back on, if it has one.
std::string usualSystemIn(const std::string& chatTemplate) {
    const std::string text = replaced(chatTemplate, "\\n", "\n");
    const std::size_t start = text.find("system\nYou are");
    const std::size_t end = text.find("<|im_end|>", start);
    return end == std::string::npos ? "" : text.substr(start + 7, end - start - 7);
}

/// As num2words spells it, below a thousand.
std::string inWords(std::size_t number) {
    constexpr std::array small{"zero",    "one",     "two",       "three",    "four",
                               "five",    "six",     "seven",     "eight",    "nine",
                               "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                               "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
    constexpr std::array tens{"twenty", "thirty",  "forty",  "fifty",
                              "sixty",  "seventy", "eighty", "ninety"};
    if (number < 20) {
        return small.at(number);
    }
    if (number < 100) {
        return tens.at(number / 10 - 2) + (number % 10 ? "-" + inWords(number % 10) : "");
    }
    return inWords(number / 100) + " hundred" +
           (number % 100 ? " and " + inWords(number % 100) : "");
}

template <typename... Numbers>
std::string printed(const char* format, Numbers... numbers) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), format, numbers...);
    return text.data();
}

} // namespace

void Prefix::addToken(int id) {
    ids.push_back(id);
    positions.insert(positions.end(), 3, nextPosition++);
}

void Prefix::addPicture(Grid grid, bool spatial) {
    for (int i = 0; i < grid.tokens(); ++i) {
        visual.push_back(static_cast<int>(ids.size()));
        ids.push_back(0);
        if (spatial) {
            positions.insert(positions.end(), {nextPosition, nextPosition + i / grid.columns,
                                               nextPosition + i % grid.columns});
        } else {
            positions.insert(positions.end(), 3, nextPosition + i);
        }
    }
    nextPosition += spatial ? std::max(grid.rows, grid.columns) : grid.tokens();
}

Prompter::Format Prompter::formatOf(Family family, const std::string& chatTemplate) {
    const auto has = [&](const char* part) { return chatTemplate.find(part) != std::string::npos; };
    if (family == Family::SmolVlm) {
        return {.start = "<|im_start|>",
                .systemOpen = "System: ",
                .systemClose = "<end_of_utterance>\n",
                .userOpen = "User: ",
                .userClose = "<end_of_utterance>\nAssistant:",
                .earlierAnswerOpen = " ",
                .answerClose = "<end_of_utterance>\n",
                .stop = "<end_of_utterance>"};
    }
    if (family == Family::QwenVl || has("<|im_start|>")) {
        return {.systemOpen = "<|im_start|>system\n",
                .usualSystem = usualSystemIn(chatTemplate),
                .systemClose = "<|im_end|>\n",
                .userOpen = "<|im_start|>user\n",
                .userClose = "<|im_end|>\n<|im_start|>assistant\n",
                .answerOpen = has("enable_thinking") ? "<think>\n\n</think>\n\n" : "",
                .answerClose = "<|im_end|>\n",
                .stop = "<|im_end|>"};
    }
    if (has("<|start_header_id|>")) {
        const bool dated = has("Cutting Knowledge Date");
        return {.start = "<|begin_of_text|>",
                .systemOpen = std::string("<|start_header_id|>system<|end_header_id|>\n\n") +
                              (dated ? "Cutting Knowledge Date: December 2023\n"
                                       "Today Date: 26 Jul 2024\n\n"
                                     : ""),
                .alwaysSystem = dated,
                .systemClose = "<|eot_id|>",
                .userOpen = "<|start_header_id|>user<|end_header_id|>\n\n",
                .userClose = "<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n",
                .answerClose = "<|eot_id|>",
                .stop = "<|eot_id|>"};
    }
    if (has("[INST]")) {
        return {.start = "<s>[INST] ",
                .systemOpen = "<<SYS>>\n",
                .systemClose = "\n<</SYS>>\n\n",
                .userClose = " [/INST]",
                .earlierAnswerOpen = " ",
                .answerClose = " </s><s>[INST] ",
                .stop = "</s>"};
    }
    if (family == Family::Llava || chatTemplate.empty() || has("USER:")) {
        // LLaVA-1.5 was trained with this sentence, which the hub's template leaves out.
        return {
            .start = "<s>",
            .startIsApart = true,
            .usualSystem =
                "A chat between a curious user and an artificial intelligence assistant. The "
                "assistant gives helpful, detailed, and polite answers to the user's questions.",
            .systemClose = " ",
            .userOpen = "USER: ",
            .userClose = " ASSISTANT:",
            .earlierAnswerOpen = " ",
            .answerClose = "</s>",
            .stop = "</s>"};
    }
    return {};
}

Prompter::Prompter(const std::filesystem::path& folder, const Config& config, Family family)
    : Prompter(folder, config, Config::readIfThere(folder / "tokenizer_config.json"), family) {}

Prompter::Prompter(const std::filesystem::path& folder, const Config& config,
                   const Config& settings, Family family)
    : family_(family), tokenizer_(Config::read(folder / "tokenizer.json"), settings),
      format_(formatOf(family, chatTemplateIn(folder, settings))),
      pictureToken_(family == Family::Text     ? ""
                    : family == Family::QwenVl ? "<|video_pad|>"
                                               : "<image>") {
    if (tokenizer_.idOf(format_.stop) < 0) {
        throw Failure(folder.string(), " has no chat format that the engine knows. It knows "
                                       "ChatML, Llama 2 and 3, Vicuna and SmolVLM.");
    }
    if (family != Family::Text && tokenizer_.idOf(pictureToken_) < 0) {
        throw Failure(folder.string(), ": the tokenizer lacks the token ", pictureToken_, ".");
    }
    stops_.insert(tokenizer_.idOf(format_.stop));
    const Config generation = Config::readIfThere(folder / "generation_config.json");
    for (const Config& id : (generation["eos_token_id"] | config["eos_token_id"]).items()) {
        stops_.insert(static_cast<int>(id.whole(-1, 0, 1 << 24)));
    }
}

std::string Prompter::clipMarkup(const protocol::Frames& frames, const Pictures& pictures) const {
    const std::vector<double>& times = frames.times;
    std::string markup;
    if (family_ == Family::SmolVlm) {
        const int length = static_cast<int>(frames.duration);
        markup =
            "You are provided the following series of " + inWords(times.size()) +
            printed(" frames from a %d:%02d:%02d", length / 3600, length / 60 % 60, length % 60) +
            " [H:MM:SS] video.\n";
    }
    for (std::size_t i = 0; std::cmp_less(i, pictures.count); ++i) {
        if (family_ == Family::SmolVlm) {
            const int second = static_cast<int>(times[i]);
            markup += printed("\nFrame from %02d:%02d:", second / 60, second % 60) +
                      "<fake_token_around_image><global-img><image><fake_token_around_image>";
        } else if (family_ == Family::QwenVl) {
            const double last =
                times[pictures.pooled ? times.size() - 1 : std::min(2 * i + 1, times.size() - 1)];
            markup += printed("<%.1f seconds>", (times[2 * i] + last) / 2) +
                      "<|vision_start|><|video_pad|><|vision_end|>";
        } else {
            markup += pictureToken_;
        }
    }
    return markup + (family_ == Family::SmolVlm ? "\n\n" : family_ == Family::Llava ? "\n" : "");
}

Prefix Prompter::prefix(const std::string& system, const protocol::Frames& frames,
                        const Pictures& pictures) const {
    std::vector<Span> spans;
    tokenizer_.appendMarkup(spans, format_.start);
    const std::string& sentence = system.empty() ? format_.usualSystem : system;
    if (!sentence.empty() || format_.alwaysSystem) {
        tokenizer_.appendMarkup(spans, format_.systemOpen);
        Tokenizer::appendText(spans, sentence);
        tokenizer_.appendMarkup(spans, format_.systemClose);
    }
    tokenizer_.appendMarkup(spans, format_.userOpen);
    if (pictures.count > 0) {
        tokenizer_.appendMarkup(spans, clipMarkup(frames, pictures));
    }
    if (format_.startIsApart && spans.size() > 1) {
        spans[1].first = true;
    }
    Prefix prefix;
    // Text is tokenized from one added token to the next, so a cut at one changes nothing.
    if (spans.back().id < 0) {
        prefix.lead = {spans.back()};
        spans.pop_back();
    }
    const int picture = tokenizer_.idOf(pictureToken_);
    for (const Span& span : spans) {
        if (span.id >= 0 && span.id == picture) {
            prefix.addPicture(pictures.grid, family_ == Family::QwenVl);
        } else {
            std::ranges::for_each(tokenizer_.encode({&span, 1}),
                                  [&](int id) { prefix.addToken(id); });
        }
    }
    if (prefix.ids.empty()) {
        throw Failure("The tokenizer lacks the tokens that its chat format starts with.");
    }
    return prefix;
}

std::vector<int> Prompter::suffix(const Prefix& prefix,
                                  const std::vector<std::string>& turns) const {
    std::vector<Span> spans{{.id = prefix.ids.back()}};
    spans.insert(spans.end(), prefix.lead.begin(), prefix.lead.end());
    for (std::size_t i = 0; i < turns.size(); ++i) {
        Tokenizer::appendText(spans, turns[i]);
        tokenizer_.appendMarkup(spans, i % 2 == 1 ? format_.answerClose + format_.userOpen
                                       : i + 1 < turns.size()
                                           ? format_.userClose + format_.earlierAnswerOpen
                                           : format_.userClose + format_.answerOpen);
    }
    return tokenizer_.encode(std::span(spans).subspan(1));
}

std::string Prompter::answerText(std::span<const int> ids, bool more) const {
    return std::string(trimmed(tokenizer_.decode(ids, more)));
}

} // namespace eagle::model
