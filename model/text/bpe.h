#pragma once

#include "model/text/config.h"

#include <array>
#include <unordered_map>

namespace eagle::model {

/// Byte-pair encoding of single words: the "model" of a tokenizer.json.
class Bpe {
public:
    /// With `byteLevel`, the vocabulary spells each byte as a printable character.
    Bpe(const Config& model, bool byteLevel);

    void encode(std::string_view word, std::vector<int>& ids) const;
    /// The bytes that a token stands for. Empty for an id that is not in the vocabulary.
    std::string_view bytesOf(int id) const;

private:
    struct Merge {
        int rank;
        int id;
    };

    void readVocabulary(const Config& vocabulary);
    void readMerges(const Config& merges);
    int find(const std::string& token) const;
    std::vector<int> symbolsOf(std::string_view word) const;

    bool byteLevel_;
    bool fallsBackToBytes_;
    bool prefersWholeWords_;
    std::array<std::string, 256> spellings_; ///< Of the bytes.
    std::array<int, 256> byteIds_{};
    int unknown_ = -1;
    std::unordered_map<std::string, int> ids_;
    std::unordered_map<std::uint64_t, Merge> merges_;
    std::vector<std::string> bytes_;
};

} // namespace eagle::model
