#pragma once

// All text is UTF-8.

#include <memory>
#include <string>
#include <vector>

namespace eagle::model {

/// A regular expression as `tokenizers` reads it.
class Pattern {
public:
    /// Throws Failure.
    explicit Pattern(const std::string& expression);
    /// The matches and the text between them, in order. `text` must be valid.
    void isolate(std::string_view text, std::vector<std::string_view>& pieces) const;

private:
    std::shared_ptr<void> code_;
};

std::string composed(const std::string& text); ///< NFC.
std::string utf8Of(int codePoint);
/// How many bytes the character that starts with `lead` has.
std::size_t characterLength(char lead);

/// `bytes` with U+FFFD for what is not UTF-8. With `more` to come, a last character that has only
/// begun is left out.
std::string validText(std::string_view bytes, bool more);

std::string replaced(std::string_view text, std::string_view from, std::string_view to);
std::string_view trimmed(std::string_view text);

} // namespace eagle::model
