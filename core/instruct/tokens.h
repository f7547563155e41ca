#pragma once

#include <QString>

#include <vector>

namespace eagle {

/// A word, a number or a mark.
struct Token {
    enum Kind { Word, Number, Mark };

    Kind kind = Mark;
    qsizetype at = 0;
    QStringView text; ///< In lower case.
    double value = 0; ///< Of a clock time, in seconds.
    int decimals = 0;
    bool clock = false;

    qsizetype end() const { return at + text.size(); }
    /// Whether it is one of `words`, which are separated by spaces.
    bool is(QStringView words) const;
};

/// A text cut into tokens. Any index is valid: outside the text there is the end of a sentence.
class Tokens {
public:
    explicit Tokens(QString text);

    int size() const { return static_cast<int>(tokens_.size()); }
    const Token& operator[](int index) const;
    bool endsSentence(int index) const {
        return (*this)[index].kind == Token::Mark && (*this)[index].is(u". ! ? ; \n");
    }

private:
    QString lower_; ///< Copies share it, so the tokens' views stay valid.
    std::vector<Token> tokens_;
};

} // namespace eagle
