#include "model/text/unicode.h"

#include "model/protocol/failure.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <array>
#include <bit>
#include <pcre2.h>
#include <utf8proc.h>

namespace eagle::model {
namespace {

const std::uint8_t* unsignedBytes(std::string_view text) {
    return reinterpret_cast<const std::uint8_t*>(text.data());
}

} // namespace

Pattern::Pattern(const std::string& expression) {
    // PCRE2's \s includes U+180E, which Unicode and `tokenizers` no longer count as a space.
    const std::string exact =
        replaced(replaced(expression, "\\s", "\\p{White_Space}"), "\\S", "\\P{White_Space}");
    int error = 0;
    PCRE2_SIZE at = 0;
    pcre2_code* code = pcre2_compile(unsignedBytes(exact), exact.size(), PCRE2_UTF | PCRE2_UCP,
                                     &error, &at, nullptr);
    if (!code) {
        throw Failure("The tokenizer's pattern “", expression, "” cannot be read.");
    }
    code_.reset(code, pcre2_code_free);
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
}

void Pattern::isolate(std::string_view text, std::vector<std::string_view>& pieces) const {
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
        pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const PCRE2_SIZE* found = pcre2_get_ovector_pointer(match.get());
    for (std::size_t done = 0; done < text.size(); done = found[1]) {
        const int result =
            pcre2_match(static_cast<pcre2_code*>(code_.get()), unsignedBytes(text), text.size(),
                        done, PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY, match.get(), nullptr);
        if (result == PCRE2_ERROR_NOMATCH) {
            pieces.push_back(text.substr(done));
            return;
        }
        if (result < 0) {
            throw Failure("The tokenizer's pattern gave up on this text.");
        }
        if (found[0] > done) {
            pieces.push_back(text.substr(done, found[0] - done));
        }
        pieces.push_back(text.substr(found[0], found[1] - found[0]));
    }
}

std::string composed(const std::string& text) {
    std::uint8_t* result = nullptr;
    const auto length = utf8proc_map(unsignedBytes(text), std::ssize(text), &result,
                                     utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> owner(result, std::free);
    if (length < 0) {
        throw Failure("The text cannot be normalised: ", utf8proc_errmsg(length));
    }
    return {result, result + length};
}

std::string utf8Of(int codePoint) {
    std::array<std::uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(codePoint, bytes.data());
    return {bytes.begin(), bytes.begin() + length};
}

std::size_t characterLength(char lead) {
    return std::max(1, std::countl_one(static_cast<std::uint8_t>(lead)));
}

std::string validText(std::string_view bytes, bool more) {
    std::string text;
    while (!bytes.empty()) {
        std::int32_t codePoint = 0;
        std::ptrdiff_t length =
            utf8proc_iterate(unsignedBytes(bytes), std::ssize(bytes), &codePoint);
        if (length > 0) {
            text += bytes.substr(0, length);
        } else if (more && bytes.size() < characterLength(bytes.front())) {
            break;
        } else {
            text += "\uFFFD";
            const auto whole = std::ssize(bytes.substr(0, characterLength(bytes.front())));
            for (length = 1; length < whole && (bytes[length] & 0xc0) == 0x80; ++length) {
            }
        }
        bytes.remove_prefix(length);
    }
    return text;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

} // namespace eagle::model
