#include "core/instruct/repair.h"

#include "core/instruct/staleness.h"
#include "core/instruct/templates.h"

#include <QRegularExpression>

#include <ranges>

namespace eagle {
namespace {

/// In the spelling of `old`, with enough decimals to be true.
QString spelt(double value, const Token& old, int leastDecimals) {
    const int decimals = std::clamp(old.decimals, leastDecimals, 3);
    if (!old.clock) {
        return QString::number(value, 'f', decimals);
    }
    const int minutes = static_cast<int>(value / 60);
    const QString seconds =
        QString::number(value - 60 * minutes, 'f', decimals).rightJustified(3 + decimals, '0');
    const QString hours =
        old.text.count(u':') > 1 ? old.text.first(old.text.indexOf(u':') + 1).toString() : "";
    const int width = hours.isEmpty() ? static_cast<int>(old.text.indexOf(u':')) : 2;
    return hours + QString::number(minutes).rightJustified(width, '0') + ':' + seconds;
}

void putTruth(QString& text, const CheckedClaim& claim, const Tokens& tokens) {
    const std::array values =
        claim.point ? std::array{claim.truePoint->x(), claim.truePoint->y()}
                    : std::array{toSeconds(claim.trueTime->start), toSeconds(claim.trueTime->end)};
    for (int side = claim.numbers[0] == claim.numbers[1] ? 0 : 1; side >= 0; --side) {
        const Token& old = tokens[claim.numbers.at(side)];
        const int minus =
            claim.point && (side == 0 ? claim.point->x() : claim.point->y()) < 0 ? 1 : 0;
        text.replace(old.at - minus, old.text.size() + minus,
                     spelt(values.at(side), old, claim.point ? 2 : 1));
    }
}

bool isSurelyWrong(const CheckedClaim& claim) {
    return claim.fails() && claim.certain;
}

/// Right within the checks' tolerance, but no longer the labels' very numbers. A moment that still
/// lies within its action has not drifted.
bool hasDrifted(const CheckedClaim& claim) {
    using Role = Claim::Role;
    return claim.verdict == CheckedClaim::Verdict::Right &&
           (claim.point ? claim.truePoint && claim.point != claim.truePoint
                        : claim.trueTime && claim.role != Role::Moment &&
                              claim.role != Role::Bound && claim.time != claim.trueTime);
}

/// The pair with the truth in place of the `chosen` claims.
Pair withTruth(Pair pair, const PairCheck& check,
               const std::function<bool(const CheckedClaim&)>& chosen) {
    const QString text = pair.question + '\n' + pair.answer;
    const Tokens tokens(text);
    QString mended = text;
    qsizetype questionLength = pair.question.size();
    for (const CheckedClaim& claim : check.claims | std::views::reverse) {
        if (chosen(claim)) {
            const qsizetype before = mended.size();
            putTruth(mended, claim, tokens);
            questionLength += claim.at < pair.question.size() ? mended.size() - before : 0;
        }
    }
    pair.question = mended.left(questionLength);
    pair.answer = mended.mid(questionLength + 1);
    return pair;
}

std::optional<Pair> rewrittenByTemplate(Pair pair, const Labels& labels) {
    static const QRegularExpression numbers("[\\d.]");
    const auto wordsOf = [](const Pair& each) {
        return QString(each.question + each.answer).remove(numbers);
    };
    for (const Pair& fresh : templatePairs(labels, pair.clip)) {
        if (fresh.id == pair.id && wordsOf(fresh) == wordsOf(pair)) {
            std::tie(pair.question, pair.answer, pair.basis, pair.digest) =
                std::tie(fresh.question, fresh.answer, fresh.basis, fresh.digest);
            return pair;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Pair> repaired(const Pair& pair, const Labels& labels, const ClipContext& context) {
    const PairCheck check = checkPair(pair, labels, context);
    if (check.problems.empty()) {
        return std::nullopt;
    }
    Pair mended = withTruth(pair, check, isSurelyWrong);
    if (mended == pair) {
        return std::nullopt;
    }
    if (pair.answerWas.isEmpty()) {
        mended.questionWas = pair.question;
        mended.answerWas = pair.answer;
    }
    mended.status = PairStatus::Pending;
    mended.reason.clear();
    // Other things than these numbers may have changed under a stale pair, so it stays stale.
    if (!isStale(pair, labels, context)) {
        markFresh(mended, labels, context);
    }
    return mended;
}

std::optional<Pair> refreshed(const Pair& pair, const Labels& labels, const ClipContext& context) {
    if (pair.status == PairStatus::Rejected || !isStale(pair, labels, context)) {
        return std::nullopt;
    }
    if (pair.writer == templateWriter) {
        return rewrittenByTemplate(pair, labels);
    }
    if (pair.wordsDigest != wordsDigestOf(pair.basis, labels, context)) {
        return std::nullopt;
    }
    Pair fresh = withTruth(pair, checkPair(pair, labels, context), [](const CheckedClaim& claim) {
        return isSurelyWrong(claim) || hasDrifted(claim);
    });
    const PairCheck check = checkPair(fresh, labels, context);
    const auto isOpen = [&](const CheckedClaim& claim) {
        return claim.at > fresh.question.size() && claim.role != Claim::Role::OfPoint &&
               claim.verdict != CheckedClaim::Verdict::Right;
    };
    if (!check.problems.empty() || std::ranges::any_of(check.claims, isOpen)) {
        return std::nullopt;
    }
    markFresh(fresh, labels, context);
    return fresh;
}

} // namespace eagle
