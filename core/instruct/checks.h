#pragma once

// Checking a pair's words against its clip's labels.

#include "core/instruct/claims.h"
#include "core/instruct/clip_context.h"

namespace eagle {

struct CheckedClaim : Claim {
    enum class Verdict {
        Unchecked, ///< It cannot be tied to a label, so it is neither right nor wrong.
        Right,
        Wrong,
        Outside, ///< Of the clip, or of the picture.
    };

    Verdict verdict = Verdict::Unchecked;
    QString subject; ///< The action's words or the track's label.
    TrackId track;
    /// What the labels say instead, or as well.
    std::optional<TimeRange> trueTime;
    std::optional<QPointF> truePoint;
    /// Whether the subject is beyond doubt, so that its numbers may be put in.
    bool certain = false;

    bool fails() const { return verdict == Verdict::Wrong || verdict == Verdict::Outside; }
};

struct Problem {
    enum class Kind { WrongTime, WrongPoint, OutsideClip, Duplicate, Leak, Stale };

    Kind kind;
    QString message;
    std::optional<TimeRange> time; ///< From the clip's start.
};
/// "wrong_time" and so on. Never translated.
QString nameOf(Problem::Kind kind);

struct PairCheck {
    /// Places count through the question, one separator, and the answer.
    std::vector<CheckedClaim> claims;
    std::vector<Problem> problems;  ///< All but staleness.
    std::vector<Problem> dismissed; ///< Instead, if a person has found that they are none.
    std::int64_t digest = 0;        ///< What `Pair::dismissed` must hold for that.
};

/// `context` is that of the pair's clip. A pair is a duplicate of an earlier one among `labels`.
PairCheck checkPair(const Pair& pair, const Labels& labels, const ClipContext& context);

} // namespace eagle
