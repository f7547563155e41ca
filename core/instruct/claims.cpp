#include "core/instruct/claims.h"

#include <QRegularExpression>

namespace eagle {
namespace {

const QRegularExpression& claimPattern() {
    static const QRegularExpression pattern(
        QString(
            R"([\[(]\s*(?<t>NUMBER)\s*,\s*(?<tx>SHARE)\s*,\s*(?<ty>SHARE)\s*[\])])"
            R"(|<\s*(?<a1>NUMBER)\s*,\s*(?<b1>NUMBER)\s*>(?:UNIT)?)"
            R"(|[\[(]\s*(?<a2>NUMBER)(?:UNIT)?\s*(?:,|-|–|to)\s*(?<b2>NUMBER)(?:\s*[\])]UNIT|UNIT\s*[\])]))"
            R"(|[\[(]\s*(?:x\s*[=:]\s*)?(?<x>SHARE)\s*,\s*(?:y\s*[=:]\s*)?(?<y>SHARE)\s*[\])])"
            R"(|\[\s*(?<a3>NUMBER)\s*,\s*(?<b3>NUMBER)\s*\])"
            R"(|(?<=between )(?<a4>NUMBER|CLOCK)(?:UNIT)?\s+and\s+(?<b4>NUMBER(?=UNIT)|CLOCK)(?:UNIT)?)"
            R"(|(?<![\w.:])(?<a5>CLOCK|NUMBER)(?:UNIT)?\s*(?:-|–|to|until|through)\s*(?<b5>CLOCK|NUMBER(?=UNIT))(?:UNIT)?)"
            R"(|(?<![\w.:])(?<at>CLOCK|NUMBER(?=UNIT))(?:UNIT)?)")
            .replace("CLOCK", R"(\d\d?:[0-5]\d(?:\.\d+)?(?![\d:]))")
            .replace("NUMBER", R"(\d{1,4}(?:\.\d+)?)")
            .replace("SHARE", R"((?:0?\.\d+|1\.0+|[01]))")
            .replace("UNIT", R"([ -]?(?:seconds?|secs?|s)\b)"),
        QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

Time timeFrom(QStringView text) {
    const qsizetype colon = text.indexOf(u':');
    return fromSeconds(text.mid(colon + 1).toDouble() +
                       (colon < 0 ? 0 : 60 * text.left(colon).toInt()));
}

bool isLength(const QString& text, const Claim& claim) {
    static const QRegularExpression before(
        R"(\b(for|lasts?|lasting|takes?|every|within|next|past|last|first)( (about|around|roughly|only))? $)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression after(
        R"(^ (later|earlier|long|apart|clip|video|after|before)\b)");
    const qsizetype from = std::max<qsizetype>(0, claim.at - 24);
    return before.match(text.mid(from, claim.at - from)).hasMatch() ||
           after.match(text.mid(claim.at + claim.length, 12)).hasMatch();
}

/// How far apart two claims stand, or nothing if a sentence ends between them.
std::optional<qsizetype> distance(const QString& text, const Claim& a, const Claim& b) {
    static const QRegularExpression sentenceEnd(R"([.;!?](\s|$)|\n)");
    const qsizetype from = std::min(a.at + a.length, b.at + b.length);
    const QString gap = text.mid(from, std::max(a.at, b.at) - from);
    // "at P at 1 s, then at Q at 2 s": a comma parts more than words do.
    return sentenceEnd.match(gap).hasMatch() ? std::nullopt
                                             : std::optional(gap.size() + 20 * gap.count(u','));
}

} // namespace

std::vector<Claim> claimsIn(const QString& text) {
    std::vector<Claim> claims;
    for (const QRegularExpressionMatch& match : claimPattern().globalMatch(text)) {
        Claim claim{match.capturedStart(), match.capturedLength()};
        for (const char16_t digit : {u'1', u'2', u'3', u'4', u'5'}) {
            if (const QStringView start = match.capturedView(QString(u'a') + digit);
                !start.isNull()) {
                const auto [from, to] = std::minmax(
                    {timeFrom(start), timeFrom(match.capturedView(QString(u'b') + digit))});
                claim.time = {from, to};
            }
        }
        for (const QStringView name : {QStringView(u"t"), QStringView(u"at")}) {
            if (match.hasCaptured(name)) {
                claim.time = {timeFrom(match.capturedView(name)),
                              timeFrom(match.capturedView(name))};
            }
        }
        for (const auto& [x, y] :
             {std::pair<QStringView, QStringView>(u"x", u"y"), {u"tx", u"ty"}}) {
            if (match.hasCaptured(x)) {
                claim.point = {match.capturedView(x).toDouble(), match.capturedView(y).toDouble()};
            }
        }
        if (!match.hasCaptured(u"at") || !isLength(text, claim)) {
            claims.push_back(claim);
        }
    }
    for (auto point = claims.begin(); point != claims.end(); ++point) {
        std::optional<qsizetype> nearest;
        const bool untimed = !point->time;
        for (auto other = point - std::min<std::ptrdiff_t>(point - claims.begin(), 4);
             untimed && other != claims.end() && other - point <= 4; ++other) {
            const auto apart = other->point ? std::nullopt : distance(text, *point, *other);
            if (apart && (!nearest || apart < nearest)) {
                nearest = apart;
                point->time = other->time;
            }
        }
    }
    return claims;
}

} // namespace eagle
