#include "core/formats/spellings.h"

#include "core/domain/error.h"

#include <QRegularExpression>

#include <cmath>

namespace eagle {
namespace {

std::optional<double> clockSeconds(const QString& text) {
    static const QRegularExpression clock(
        R"(^(?:(\d+):(?=\d\d?:))?(\d+):([0-5]?\d(?:[.,]\d+)?) ?(am|pm)?$)");
    const auto match = clock.match(text);
    if (!match.hasMatch() || (match.hasCaptured(1) && match.captured(2).toInt() > 59)) {
        return std::nullopt;
    }
    double hours = match.captured(1).toDouble();
    if (match.hasCaptured(4)) { // A spreadsheet has taken the length for a time of day.
        if (!match.hasCaptured(1)) {
            return std::nullopt;
        }
        hours = std::fmod(hours, 12) + (match.captured(4) == u"pm" ? 12 : 0);
    }
    return 3600 * hours + 60 * match.captured(2).toDouble() +
           match.captured(3).replace(',', '.').toDouble();
}

std::optional<double> unitSeconds(const QString& text, bool& decimalComma) {
    static const QRegularExpression units(
        R"(^(?:pt)?(?:([\d.,]+) ?h(?:ours?|rs?)? ?)?(?:([\d.,]+) ?m(?:inutes?|ins?)?(?!s) ?)?)"
        R"((?:([\d.,]+) ?s(?:econds?|ecs?)? ?)?(?:([\d.,]+) ?ms)?$)");
    const auto match = units.match(text);
    if (!match.hasMatch() || match.lastCapturedIndex() == 0) {
        return std::nullopt;
    }
    double seconds = 0;
    int group = 0;
    for (const double unit : {3600.0, 60.0, 1.0, 0.001}) {
        if (match.hasCaptured(++group)) {
            seconds += unit * parseNumber(match.captured(group), decimalComma);
        }
    }
    return seconds;
}

} // namespace

double parseNumber(const QString& text, bool& decimalComma) {
    bool ok = false;
    double value = text.toDouble(&ok);
    if (!ok) {
        static const QRegularExpression spacedThousands(
            R"((?<=\d)[\s'’](?=\d{3}\b))", QRegularExpression::UseUnicodePropertiesOption);
        static const QRegularExpression commaThousands(R"(^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$)");
        static const QRegularExpression dotThousands(R"(^[-+]?[1-9]\d{0,2}(\.\d{3})+,\d*$)");
        QString plain = text.normalized(QString::NormalizationForm_KC)
                            .remove(spacedThousands)
                            .replace(u'−', u'-');
        const bool percent = plain.endsWith(u'%');
        plain = plain.chopped(percent ? 1 : 0).trimmed();
        const bool grouped = commaThousands.match(plain).hasMatch();
        if (grouped && (plain.contains(u'.') || plain.count(u',') > 1)) {
            plain.remove(u',');
        } else if (grouped && !decimalComma) {
            throw Error(fill(Text::tr("“%1” could be %2 or %3."), text, QString(plain).remove(u','),
                             QString(plain).replace(u',', u'.')),
                        {}, Text::tr("Write it with a decimal point and no thousands separator."));
        } else if (dotThousands.match(plain).hasMatch()) {
            plain.remove(u'.');
        }
        const bool comma = plain.contains(u',');
        value = plain.replace(u',', u'.').toDouble(&ok) / (percent ? 100 : 1);
        decimalComma = decimalComma || (ok && comma);
    }
    if (!ok || !std::isfinite(value)) {
        throw Error(fill(Text::tr("“%1” is not a number."), text.left(40)));
    }
    return value;
}

Time parseTime(const QString& text, bool& decimalComma) {
    static const QRegularExpression numberLike(R"(^[-+−\d.,\s'’]+$)",
                                               QRegularExpression::UseUnicodePropertiesOption);
    bool plain = false;
    std::optional<double> seconds = text.toDouble(&plain);
    if (!plain) {
        const QString lower = text.normalized(QString::NormalizationForm_KC).simplified().toLower();
        seconds = numberLike.match(lower).hasMatch() ? parseNumber(lower, decimalComma)
                  : lower.contains(u':')             ? clockSeconds(lower)
                                                     : unitSeconds(lower, decimalComma);
    }
    if (!seconds || !std::isfinite(*seconds)) {
        throw Error(fill(Text::tr("“%1” is not a time."), text.left(40)), {},
                    Text::tr("Write seconds, such as 62.5, or 00:01:02.5."));
    }
    if (*seconds < 0 || *seconds > toSeconds(longestVideo)) {
        throw Error(fill(Text::tr("“%1” is out of range: times run from 0 to %2 hours."),
                         text.left(40), longestVideo / 1h));
    }
    return fromSeconds(*seconds);
}

Time parseTime(const QString& text) {
    bool decimalComma = false;
    return parseTime(text, decimalComma);
}

bool parseFlag(const QString& text) {
    static const QStringList yes{"1", "true", "yes", "y", "1.0", "1,0", "t"};
    static const QStringList no{"0", "false", "no", "n", "0.0", "0,0", "f"};
    const bool flag = yes.contains(text, Qt::CaseInsensitive);
    if (!flag && !no.contains(text, Qt::CaseInsensitive)) {
        throw Error(fill(Text::tr("“%1” is neither 1 nor 0."), text.left(40)));
    }
    return flag;
}

} // namespace eagle
