#pragma once

#include "model/text/bpe.h"
#include "model/text/unicode.h"

#include <functional>
#include <map>
#include <span>

namespace eagle::model {

/// A stretch of a prompt: one token, or text that is yet to be tokenized.
struct Span {
    int id = -1;
    std::string text;
    bool first = false; ///< The start of the input, which some tokenizers mark with a space.
};

/// A checkpoint's tokenizer.json: byte-level BPE as in SmolLM, Qwen and Llama 3, or BPE with a
/// space marker as in Llama 2 and Vicuna. It refuses any part that it does not know. Any thread.
class Tokenizer {
public:
    /// `settings` is tokenizer_config.json.
    Tokenizer(const Config& tokenizer, const Config& settings);

    /// Adds text in which added tokens, such as "<|im_end|>", are those tokens.
    void appendMarkup(std::vector<Span>& spans, std::string_view markup) const;
    /// Adds text that stays text, whatever it spells.
    static void appendText(std::vector<Span>& spans, std::string_view text);
    std::vector<int> encode(std::span<const Span> spans) const;

    /// Without special tokens. With `more` to come, a character that has only begun is left out.
    std::string decode(std::span<const int> ids, bool more) const;
    /// An added token's id, or -1.
    int idOf(const std::string& token) const;

private:
    struct Added {
        int id;
        bool special;
        bool stripsBefore;
        bool stripsAfter;
    };
    enum class Marking { Never, First, Always };

    void readNormalizer(const Config& normalizer);
    void readSplitter(const Config& splitter);
    void encodeText(const Span& span, std::vector<int>& ids) const;

    Bpe bpe_;
    std::map<std::string, Added, std::less<>> added_;
    std::map<int, std::string> addedText_; ///< Empty for special tokens.
    std::vector<std::function<std::string(const std::string&)>> normalizers_;
    std::vector<Pattern> splitters_;
    std::string spaceMarker_;
    Marking marking_ = Marking::Never;
};

} // namespace eagle::model
