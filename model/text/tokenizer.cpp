#include "model/text/tokenizer.h"

#include <utility>

namespace eagle::model {
namespace {

constexpr const char* usualMarker = "▁";

bool isByteLevel(const Config& tokenizer) {
    return tokenizer["decoder"]["type"].text() == "ByteLevel";
}

} // namespace

Tokenizer::Tokenizer(const Config& tokenizer, const Config& settings)
    : bpe_(tokenizer["model"], isByteLevel(tokenizer)) {
    for (const Config& token : tokenizer["added_tokens"].items()) {
        const Added added{static_cast<int>(token["id"].whole(-1, 0, 1 << 24)),
                          token["special"].flag(), token["lstrip"].flag(), token["rstrip"].flag()};
        const std::string content = token["content"].text();
        if (content.empty() || token["single_word"].flag()) {
            token.refuse();
        }
        added_[content] = added;
        addedText_[added.id] = added.special ? "" : content;
    }
    spaceMarker_ = isByteLevel(tokenizer) ? "" : usualMarker;
    // transformers 5 builds this class's pipeline from its settings, whatever the file says.
    if (!isByteLevel(tokenizer) &&
        settings["tokenizer_class"].text().starts_with("LlamaTokenizer")) {
        normalizers_.emplace_back(
            [](const auto& text) { return replaced(text, " ", usualMarker); });
        marking_ = !settings["add_prefix_space"].flag(true) ? Marking::Never
                   : settings["legacy"].flag()              ? Marking::Always
                                                            : Marking::First;
        return;
    }
    readNormalizer(tokenizer["normalizer"]);
    readSplitter(tokenizer["pre_tokenizer"]);
}

void Tokenizer::readNormalizer(const Config& normalizer) {
    const bool sequence = normalizer["type"].text() == "Sequence";
    for (const Config& step : (sequence ? normalizer["normalizers"] : normalizer).items()) {
        const std::string type = step["type"].text();
        if (type == "NFC") {
            normalizers_.emplace_back(composed);
        } else if (type == "Prepend") {
            normalizers_.emplace_back(
                [start = step["prepend"].text()](const auto& text) { return start + text; });
        } else if (type == "Replace" && step["pattern"]["String"]) {
            normalizers_.emplace_back([from = step["pattern"]["String"].text(),
                                       to = step["content"].text()](const auto& text) {
                return replaced(text, from, to);
            });
        } else {
            step["type"].refuse();
        }
    }
}

void Tokenizer::readSplitter(const Config& splitter) {
    const bool sequence = splitter["type"].text() == "Sequence";
    for (const Config& step : (sequence ? splitter["pretokenizers"] : splitter).items()) {
        const std::string type = step["type"].text();
        if (type == "Digits") {
            splitters_.emplace_back(step["individual_digits"].flag() ? "\\p{N}" : "\\p{N}+");
        } else if (type == "Split" && step["behavior"].text() == "Isolated" &&
                   step["pattern"]["Regex"]) {
            splitters_.emplace_back(step["pattern"]["Regex"].text());
        } else if (type == "ByteLevel" && !step["add_prefix_space"].flag()) {
            if (step["use_regex"].flag(true)) {
                splitters_.emplace_back(
                    R"('(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)");
            }
        } else if (type == "Metaspace" && !step["split"].flag(true)) {
            spaceMarker_ = step["replacement"].text(usualMarker);
            normalizers_.emplace_back(
                [marker = spaceMarker_](const auto& text) { return replaced(text, " ", marker); });
            const std::string scheme = step["prepend_scheme"].text("always");
            marking_ = scheme == "always"  ? Marking::Always
                       : scheme == "first" ? Marking::First
                                           : Marking::Never;
        } else {
            step["type"].refuse("is not supported with these options");
        }
    }
}

void Tokenizer::appendText(std::vector<Span>& spans, std::string_view text) {
    if (text.empty()) {
        return;
    }
    if (spans.empty() || spans.back().id >= 0) {
        spans.push_back({.first = spans.empty()});
    }
    spans.back().text += text;
}

void Tokenizer::appendMarkup(std::vector<Span>& spans, std::string_view markup) const {
    for (std::size_t at = 0; at < markup.size();) {
        // Of the tokens that start here, the longest sorts last.
        const std::string_view rest = markup.substr(at);
        auto found = added_.end();
        for (auto token = added_.lower_bound(rest.substr(0, 1));
             token != added_.end() && token->first <= rest; ++token) {
            found = rest.starts_with(token->first) ? token : found;
        }
        if (found == added_.end()) {
            ++at;
            continue;
        }
        std::string_view before = markup.substr(0, at);
        markup = rest.substr(found->first.size());
        at = 0;
        while (found->second.stripsBefore && before.ends_with(' ')) {
            before.remove_suffix(1);
        }
        while (found->second.stripsAfter && markup.starts_with(' ')) {
            markup.remove_prefix(1);
        }
        appendText(spans, before);
        spans.push_back({.id = found->second.id});
    }
    appendText(spans, markup);
}

void Tokenizer::encodeText(const Span& span, std::vector<int>& ids) const {
    std::string text = validText(span.text, false);
    for (const auto& normalize : normalizers_) {
        text = normalize(text);
    }
    if ((marking_ == Marking::Always || (marking_ == Marking::First && span.first)) &&
        !text.starts_with(spaceMarker_)) {
        text.insert(0, spaceMarker_);
    }
    std::vector<std::string_view> words{text};
    for (const Pattern& splitter : splitters_) {
        for (const std::string_view word : std::exchange(words, {})) {
            splitter.isolate(word, words);
        }
    }
    for (const std::string_view word : words) {
        bpe_.encode(word, ids);
    }
}

std::vector<int> Tokenizer::encode(std::span<const Span> spans) const {
    std::vector<int> ids;
    for (const Span& span : spans) {
        span.id >= 0 ? ids.push_back(span.id) : encodeText(span, ids);
    }
    return ids;
}

std::string Tokenizer::decode(std::span<const int> ids, bool more) const {
    std::string bytes;
    for (const int id : ids) {
        const auto added = addedText_.find(id);
        bytes += added == addedText_.end() ? bpe_.bytesOf(id) : added->second;
    }
    return replaced(validText(bytes, more), spaceMarker_, " ");
}

int Tokenizer::idOf(const std::string& token) const {
    const auto found = added_.find(token);
    return found == added_.end() ? -1 : found->second.id;
}

} // namespace eagle::model
