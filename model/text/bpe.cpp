#include "model/text/bpe.h"

#include "model/text/unicode.h"

#include <nlohmann/json.hpp>
#include <queue>

namespace eagle::model {
namespace {

constexpr int mostTokens = 1 << 22;

std::uint64_t pairOf(int left, int right) {
    return std::uint64_t(std::uint32_t(left)) << 32U | std::uint32_t(right);
}

} // namespace

Bpe::Bpe(const Config& model, bool byteLevel)
    : byteLevel_(byteLevel), fallsBackToBytes_(model["byte_fallback"].flag()),
      prefersWholeWords_(model["ignore_merges"].flag()) {
    if (model["type"].text("BPE") != "BPE") {
        model["type"].refuse();
    }
    for (const char* affix : {"continuing_subword_prefix", "end_of_word_suffix"}) {
        if (!model[affix].text().empty()) {
            model[affix].refuse();
        }
    }
    // Printable bytes stand for themselves, and the others take the code points from 256 on.
    for (int byte = 0, spare = 256; byte < 256; ++byte) {
        const bool printable = (byte > 32 && byte < 127) || (byte > 160 && byte != 173);
        constexpr std::string_view hex = "0123456789ABCDEF";
        spellings_.at(byte) = byteLevel
                                  ? utf8Of(printable ? byte : spare++)
                                  : std::string("<0x") + hex[byte / 16] + hex[byte % 16] + '>';
    }
    readVocabulary(model["vocab"]);
    readMerges(model["merges"]);
    unknown_ = model["unk_token"] ? find(model["unk_token"].text()) : -1;
    for (int byte = 0; byte < 256; ++byte) {
        byteIds_.at(byte) = byteLevel || fallsBackToBytes_ ? find(spellings_.at(byte)) : -1;
    }
}

void Bpe::readVocabulary(const Config& vocabulary) {
    std::unordered_map<std::string_view, char> spelt;
    for (int byte = 0; byte < 256; ++byte) {
        spelt[spellings_.at(byte)] = static_cast<char>(byte);
    }
    ids_.reserve(vocabulary.raw().size());
    for (const auto& [token, number] : vocabulary.raw().items()) {
        if (!number.is_number_unsigned() || number >= mostTokens) {
            vocabulary.refuse("holds something that is no token's id");
        }
        const int id = ids_[token] = number;
        bytes_.resize(std::max<std::size_t>(bytes_.size(), id + 1));
        std::string& bytes = bytes_[id] = {};
        for (std::string_view rest = token; !rest.empty();) {
            const auto part = byteLevel_ ? rest.substr(0, characterLength(rest.front())) : rest;
            const auto byte = spelt.find(part);
            bytes += byte == spelt.end() ? part : std::string_view(&byte->second, 1);
            rest.remove_prefix(part.size());
        }
    }
}

void Bpe::readMerges(const Config& merges) {
    merges_.reserve(merges.raw().size());
    int rank = 0;
    for (const nlohmann::json& merge : merges.raw()) {
        std::string left;
        std::string right;
        if (merge.is_string()) {
            const auto& both = merge.get_ref<const std::string&>();
            left = both.substr(0, both.find(' '));
            right = both.substr(both.find(' ') + 1);
        } else if (merge.is_array() && merge.size() == 2 && merge[0].is_string() &&
                   merge[1].is_string()) {
            left = merge[0];
            right = merge[1];
        }
        const std::array ids{find(left), find(right), find(left + right)};
        if (std::ranges::min(ids) < 0) {
            merges.refuse("holds a merge of tokens that the vocabulary lacks");
        }
        merges_[pairOf(ids[0], ids[1])] = {rank++, ids[2]};
    }
}

int Bpe::find(const std::string& token) const {
    const auto found = ids_.find(token);
    return found == ids_.end() ? -1 : found->second;
}

std::string_view Bpe::bytesOf(int id) const {
    return id >= 0 && id < std::ssize(bytes_) ? bytes_[id] : std::string_view();
}

std::vector<int> Bpe::symbolsOf(std::string_view word) const {
    std::vector<int> symbols;
    while (!word.empty()) {
        const std::string_view character = word.substr(0, characterLength(word.front()));
        word.remove_prefix(character.size());
        if (const int id = byteLevel_ ? -1 : find(std::string(character)); id >= 0) {
            symbols.push_back(id);
            continue;
        }
        for (const char byte : character) {
            if (const int id = byteIds_.at(static_cast<std::uint8_t>(byte)); id >= 0) {
                symbols.push_back(id);
            } else if (unknown_ >= 0 && (symbols.empty() || symbols.back() != unknown_)) {
                symbols.push_back(unknown_);
            }
        }
    }
    return symbols;
}

void Bpe::encode(std::string_view word, std::vector<int>& ids) const {
    if (prefersWholeWords_) {
        std::string spelling;
        for (const char byte : word) {
            spelling += byteLevel_ ? spellings_.at(std::uint8_t(byte)) : std::string(1, byte);
        }
        if (const int id = find(spelling); id >= 0) {
            ids.push_back(id);
            return;
        }
    }
    // A linked list and a heap, because Llama's "word" is the whole text.
    std::vector<int> symbols = symbolsOf(word);
    const int count = static_cast<int>(symbols.size());
    std::vector<int> before(count);
    std::vector<int> after(count);
    const auto mergeAt = [&](int left) -> const Merge* {
        const auto found = left < 0 || after[left] == count
                               ? merges_.end()
                               : merges_.find(pairOf(symbols[left], symbols[after[left]]));
        return found == merges_.end() ? nullptr : &found->second;
    };
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> heap;
    const auto offer = [&](int left) {
        if (const Merge* merge = mergeAt(left)) {
            heap.emplace(merge->rank, left);
        }
    };
    for (int i = 0; i < count; ++i) {
        before[i] = i - 1;
        after[i] = i + 1;
        offer(i);
    }
    while (!heap.empty()) {
        const auto [rank, left] = heap.top();
        heap.pop();
        if (const Merge* merge = mergeAt(left); merge && merge->rank == rank) {
            symbols[left] = merge->id;
            symbols[after[left]] = -1;
            after[left] = after[after[left]];
            if (after[left] < count) {
                before[after[left]] = left;
            }
            offer(before[left]);
            offer(left);
        }
    }
    std::ranges::copy_if(symbols, std::back_inserter(ids), [](int id) { return id >= 0; });
}

} // namespace eagle::model
