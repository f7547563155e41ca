#include "core/instruct/doubt.h"

#include "core/instruct/staleness.h"

namespace eagle {

Doubt doubtOf(const Pair& pair, const PairCheck& check, bool stale) {
    if (pair.status == PairStatus::Rejected) {
        return {};
    }
    // Each kind of doubt outweighs all that follow it.
    Doubt doubt{stale, !check.problems.empty()};
    doubt.weight = 200 * int(std::min<std::size_t>(check.problems.size(), 5)) + (stale ? 100 : 0) +
                   (pair.audit == Audit::Drawn ? 50 : 0);
    if (pair.status == PairStatus::Pending && pair.writer != templateWriter) {
        int right = 0;
        int unchecked = 0;
        for (const CheckedClaim& claim : check.claims) {
            right += claim.verdict == CheckedClaim::Verdict::Right ? 1 : 0;
            unchecked += claim.verdict == CheckedClaim::Verdict::Unchecked &&
                                 claim.role != Claim::Role::OfPoint
                             ? 1
                             : 0;
        }
        doubt.weight += (pair.answerWas.isEmpty() ? 0 : seriousDoubt) + 4 * std::min(unchecked, 5) +
                        (right == 0 ? 2 : 1);
    }
    return doubt;
}

std::map<PairId, Doubt> doubtsOf(const Labels& labels, std::optional<int> clip) {
    std::map<PairId, Doubt> doubts;
    ClipContext context{-1};
    for (const Pair& pair :
         clip ? labels.pairsOf(*clip) : std::span(labels.pairs.constData(), labels.pairs.size())) {
        if (pair.clip != context.clip) {
            context = clipContext(labels, pair.clip);
        }
        if (const Doubt doubt =
                doubtOf(pair, checkPair(pair, labels, context), isStale(pair, labels, context));
            doubt.weight > 0) {
            doubts[pair.id] = doubt;
        }
    }
    return doubts;
}

} // namespace eagle
