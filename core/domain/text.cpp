#include "core/domain/text.h"

namespace eagle {

QString decimal(double value, int decimals) {
    QString text = QString::number(value, 'f', decimals);
    while (text.endsWith(u'0') && text.size() > 2 && text[text.size() - 2] != u'.') {
        text.chop(1);
    }
    return text == u"-0.0" ? text.mid(1) : text;
}

QString sizeText(std::int64_t bytes) {
    const auto amount = static_cast<double>(bytes);
    return amount < 1e6   ? fill(Text::tr("%1 kB"), qRound(amount / 1e3))
           : amount < 1e9 ? fill(Text::tr("%1 MB"), qRound(amount / 1e6))
                          : fill(Text::tr("%1 GB"), decimal(amount / 1e9, 1));
}

} // namespace eagle
