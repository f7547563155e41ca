#include "core/instruct/tokens.h"

namespace eagle {
namespace {

/// Reads "5", "3.66", ".5", "0:05.2" or "00:01:05".
Token numberAt(QStringView text, qsizetype start) {
    const auto digit = [&](qsizetype at) {
        return at < text.size() && text[at] >= u'0' && text[at] <= u'9';
    };
    Token token{Token::Number, start};
    qsizetype at = start;
    const auto whole = [&] {
        double number = 0;
        for (; digit(at); ++at) {
            number = std::min(10 * number + text[at].digitValue(), 1e6);
        }
        return number;
    };
    token.value = whole();
    while (digit(at + 1) && digit(at + 2) && !digit(at + 3) && text[at] == u':' &&
           token.value < 1e5) {
        ++at;
        token.value = 60 * token.value + whole();
        token.clock = true;
    }
    if (digit(at + 1) && text[at] == u'.') {
        for (double place = 0.1; digit(++at); place /= 10, ++token.decimals) {
            token.value += place * text[at].digitValue();
        }
    }
    token.text = text.sliced(start, at - start);
    return token;
}

} // namespace

bool Token::is(QStringView words) const {
    for (qsizetype start = 0, end = 0; start < words.size(); start = ++end) {
        while (end < words.size() && words[end] != u' ') {
            ++end;
        }
        if (end - start == text.size() && words[start] == text.front() &&
            words.sliced(start, end - start) == text) {
            return true;
        }
    }
    return false;
}

Tokens::Tokens(QString text) : lower_(std::move(text)) {
    for (QChar& c : lower_) {
        c = c.toLower();
    }
    const QStringView all = lower_;
    const auto isDigit = [&](qsizetype at) {
        return at < all.size() && all[at] >= u'0' && all[at] <= u'9';
    };
    tokens_.reserve(all.size() / 4);
    for (qsizetype at = 0; at < all.size();) {
        const bool afterSpace = at == 0 || !all[at - 1].isLetterOrNumber();
        if (isDigit(at) || (all[at] == u'.' && afterSpace && isDigit(at + 1))) {
            tokens_.push_back(numberAt(all, at));
        } else if (all[at].isLetter()) {
            qsizetype end = at;
            while (end < all.size() && (all[end].isLetterOrNumber() || all[end] == u'_')) {
                ++end;
            }
            tokens_.push_back({Token::Word, at, all.sliced(at, end - at)});
        } else if (!all[at].isSpace() || all[at] == u'\n') {
            tokens_.push_back({Token::Mark, at, all.sliced(at, 1)});
        } else {
            ++at;
            continue;
        }
        at = tokens_.back().end();
    }
}

const Token& Tokens::operator[](int index) const {
    static const Token outside{Token::Mark, 0, u"."};
    return index >= 0 && index < size() ? tokens_[index] : outside;
}

} // namespace eagle
