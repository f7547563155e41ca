#pragma once

#include <QCoreApplication>
#include <QString>

#include <concepts>

namespace eagle {

/// The translation context of messages that belong to no QObject: `Text::tr("...")`.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(Text)
};

namespace detail {
inline QString asText(const QString& text) {
    return text;
}
template <typename Number>
    requires std::integral<Number> || std::floating_point<Number>
QString asText(Number number) {
    return QString::number(number);
}
} // namespace detail

/// Fills %1, %2... in one pass, so that a "%2" in a user's text stays text. Chained `arg` calls
/// would expand it.
template <typename... Values>
QString fill(const QString& pattern, const Values&... values) {
    return pattern.arg(detail::asText(values)...);
}

/// A number with at most `decimals` decimals and at least one: 5.0, 3.66. Never localised.
QString decimal(double value, int decimals);
/// "269 MB" or "2.0 GB", in powers of 1000.
QString sizeText(std::int64_t bytes);

} // namespace eagle
