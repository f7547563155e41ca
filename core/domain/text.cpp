#include "core/domain/text.h"

namespace eagle {

QString decimal(double value, int decimals) {
    QString text = QString::number(value, 'f', decimals);
    while (text.endsWith(u'0') && text.size() > 2 && text[text.size() - 2] != u'.') {
        text.chop(1);
    }
    return text == u"-0.0" ? text.mid(1) : text;
}

} // namespace eagle
