#include "core/instruct/checks.h"

#include "core/domain/text.h"
#include "core/instruct/tying.h"

#include <QRegularExpression>

namespace eagle {
namespace {

using Verdict = CheckedClaim::Verdict;

/// Words for what the writer was given, which a model that sees only the video is not.
QString leakIn(const QString& text, const Tokens& tokens) {
    static const QRegularExpression leak(
        QString("['‘’\"“](?:past|current|future)['‘’\"”](?: \\w+)? "
                "(?:list|section|context|events|actions)"
                "|\\b(?:past|future)(?: events?| actions?)? (?:list|section|context)\\b"
                "|\\b(?:provided|given|supplied|listed) "
                "(?:context|captions?|annotations?|labels?|data|trajector\\w+)"
                "|\\b(?:trajectory|annotation|caption) (?:data|list)\\b|\\bground[ "
                "-]truth\\b|\\btemporal history\\b"
                "|\\b(?:according to|based on|in|from|per) the "
                "(?:annotations?|captions?|labels|prompt)\\b"),
        QRegularExpression::CaseInsensitiveOption);
    for (int at = 0; at < tokens.size(); ++at) {
        // The pattern is slow, and few texts have any of its words.
        if (tokens[at].text.size() >= 4 &&
            tokens[at].is(
                u"past current future provided given supplied listed data list truth history "
                u"annotation annotations caption captions labels prompt")) {
            return leak.match(text).captured();
        }
    }
    return {};
}

bool sameWords(QStringView a, QStringView b) {
    const auto skip = [](QStringView& text) {
        while (!text.isEmpty() && !text.front().isLetterOrNumber()) {
            text = text.sliced(1);
        }
    };
    for (skip(a), skip(b);
         !a.isEmpty() && !b.isEmpty() && a.front().toLower() == b.front().toLower();
         skip(a), skip(b)) {
        a = a.sliced(1);
        b = b.sliced(1);
    }
    return a.isEmpty() && b.isEmpty();
}

const Pair* originalOf(const Pair& pair, const Labels& labels) {
    for (const Pair& other : labels.pairsOf(pair.clip)) {
        // Of twins, the accepted one stays, or else the first.
        const auto rank = [](const Pair& each) {
            return std::tuple(each.status != PairStatus::Accepted, each.position, each.id);
        };
        if (other.status != PairStatus::Rejected && rank(other) < rank(pair) &&
            sameWords(other.question, pair.question) && sameWords(other.answer, pair.answer)) {
            return &other;
        }
    }
    return nullptr;
}

QString truthWords(const CheckedClaim& claim) {
    if (claim.truePoint) {
        return fill(QString("(%1, %2)"), decimal(claim.truePoint->x(), 3),
                    decimal(claim.truePoint->y(), 3));
    }
    const QString start = decimal(toSeconds(claim.trueTime->start), 2);
    return claim.trueTime->empty()
               ? start + " s"
               : fill(QString("%1 to %2 s"), start, decimal(toSeconds(claim.trueTime->end), 2));
}

Problem problemOf(const CheckedClaim& claim, const QString& text, Time length) {
    const QString said = text.mid(claim.at, claim.length);
    if (claim.verdict == Verdict::Outside) {
        return {Problem::Kind::OutsideClip,
                claim.time && claim.time->end > length
                    ? fill(Text::tr("“%1” is after the clip's end, at %2 s."), said,
                           decimal(toSeconds(length), 2))
                    : fill(Text::tr("“%1” is outside the picture."), said)};
    }
    return {claim.point ? Problem::Kind::WrongPoint : Problem::Kind::WrongTime,
            fill(Text::tr("It says “%1”, but the labels have “%2” at %3."), said, claim.subject,
                 truthWords(claim)),
            claim.time};
}

/// Of what is found wrong and why, so that a dismissal ends when the words or the labels change.
std::int64_t digestOfProblems(const QString& text, const PairCheck& check) {
    Digest digest;
    digest << text;
    for (const Problem& problem : check.problems) {
        digest << static_cast<int>(problem.kind);
    }
    for (const CheckedClaim& claim : check.claims) {
        if (claim.verdict == Verdict::Wrong) {
            digest << claim.subject << truthWords(claim);
        }
    }
    return digest.value();
}

} // namespace

QString nameOf(Problem::Kind kind) {
    return std::array{"wrong_time", "wrong_point", "outside_clip", "duplicate", "leak", "stale"}.at(
        static_cast<std::size_t>(kind));
}

PairCheck checkPair(const Pair& pair, const Labels& labels, const ClipContext& context) {
    const QString text = pair.question + '\n' + pair.answer;
    Reading reading{labels, context, Vocabulary::of(labels.vocabulary), Tokens(text)};
    for (const Claim& claim : claimsIn(reading.tokens)) {
        reading.claims.push_back({claim});
    }
    // Tying takes time in the square of the length, and no answer is this long.
    constexpr int mostTokens = 4000;
    if (!reading.claims.empty() && reading.tokens.size() <= mostTokens) {
        reading.terms = reading.vocabulary.termsOf(reading.tokens);
        while (reading.answerStart < reading.tokens.size() &&
               reading.tokens[reading.answerStart].at <= pair.question.size()) {
            ++reading.answerStart;
        }
        checkTimes(reading);
        checkPoints(reading);
    }
    PairCheck check;
    const Time length = context.range.length();
    for (CheckedClaim& claim : reading.claims) {
        const bool late = !claim.point && claim.time->end > length + 500ms;
        const bool beside = claim.point && !QRectF(-0.02, -0.02, 1.04, 1.04).contains(*claim.point);
        const bool pointIsLate = claim.point && claim.tokens.length() >= 7 && claim.time &&
                                 claim.time->end > length + 500ms;
        if (late || pointIsLate || (beside && claim.verdict == Verdict::Unchecked)) {
            claim.verdict = Verdict::Outside;
        }
        if (claim.fails()) {
            check.problems.push_back(problemOf(claim, text, length));
        }
    }
    if (const QString leak = leakIn(text, reading.tokens); !leak.isEmpty()) {
        check.problems.push_back(
            {Problem::Kind::Leak,
             fill(Text::tr("“%1” speaks of the labels, which a viewer does not have."), leak)});
    }
    if (const Pair* original = originalOf(pair, labels)) {
        check.problems.push_back({Problem::Kind::Duplicate,
                                  fill(Text::tr("It says the same as pair %1."), original->name)});
    }
    check.claims = std::move(reading.claims);
    check.digest = check.problems.empty() ? 0 : digestOfProblems(text, check);
    if (pair.dismissed != 0 && pair.dismissed == check.digest) {
        check.dismissed = std::exchange(check.problems, {});
        for (CheckedClaim& claim : check.claims) {
            claim = claim.fails() ? CheckedClaim{Claim(claim)} : claim;
        }
    }
    return check;
}

} // namespace eagle
