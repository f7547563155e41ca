#include "core/instruct/tying.h"

#include <QLineF>

namespace eagle {
namespace {

using Verdict = CheckedClaim::Verdict;

/// As a share of the picture. It allows for rounding to one decimal.
constexpr double tolerance = 0.08;

struct Sighting {
    const Track* track = nullptr;
    std::optional<QPointF> centre; ///< The nearest to the claim, at its time.
    double mention = 0;            ///< How well the words name it.
    bool exact = false;
    double score = 0;
};

class PointChecker {
public:
    explicit PointChecker(Reading& reading) : r_(reading) {}

    void check(CheckedClaim& claim) {
        // "Where is it at 5 s?" gives its time to an answer that names none.
        const auto asked = std::ranges::find_if(r_.claims, [&](const Claim& other) {
            return other.time && other.tokens.start < r_.answerStart;
        });
        const bool stated = claim.time && claim.time->empty();
        const auto time = claim.time || asked == r_.claims.end() ? claim.time : asked->time;
        std::vector<Sighting> sightings;
        sightings.reserve(r_.context.trajectories.size());
        for (const Trajectory& trajectory : r_.context.trajectories) {
            sightings.push_back(sight(trajectory, claim, time, stated));
        }
        from_ = claim.tokens.end;
        std::ranges::stable_sort(sightings, std::greater(), &Sighting::score);
        const Sighting& best = sightings.front();
        previous_ = best.track;
        if (!best.centre || (best.mention < 0.9 && best.score < 2.2)) {
            return;
        }
        claim.verdict = QLineF(*best.centre, *claim.point).length() <= tolerance ? Verdict::Right
                                                                                 : Verdict::Wrong;
        claim.subject = best.track->label;
        claim.track = best.track->id;
        claim.truePoint = best.centre;
        claim.certain =
            best.mention >= 0.9 && std::ranges::none_of(sightings, [&](const Sighting& other) {
                return other.exact || (&other != &best && other.score > best.score - 0.4);
            });
    }

private:
    std::optional<QPointF> nearest(const Trajectory& trajectory, const Track& track, QPointF point,
                                   const std::optional<TimeRange>& time) const {
        auto best =
            time ? trustedCentre(track, r_.context.range.start + time->start, r_.labels.footage)
                 : std::nullopt;
        for (const Trajectory::Point& sample : trajectory.points) {
            if ((!time || (sample.time >= time->start && sample.time <= time->end)) &&
                (!best || QLineF(sample.centre, point).length() < QLineF(*best, point).length())) {
                best = sample.centre;
            }
        }
        return best;
    }

    Sighting sight(const Trajectory& trajectory, const Claim& claim,
                   const std::optional<TimeRange>& time, bool stated) const {
        const Track& track = *r_.labels.find(trajectory.track);
        Sighting sighting{&track, nearest(trajectory, track, *claim.point, time),
                          mentionOf(track, claim)};
        const double rounding = r_.roundingOf(claim) + 0.0006;
        const auto sameAxes = [&](QPointF centre) {
            return int(std::abs(centre.x() - claim.point->x()) <= rounding) +
                   int(std::abs(centre.y() - claim.point->y()) <= rounding);
        };
        // A time that was only inferred gives way to a perfect fit at another.
        if (const auto ever = stated ? std::nullopt : nearest(trajectory, track, *claim.point, {});
            ever && sameAxes(*ever) == 2) {
            sighting.centre = ever;
        }
        sighting.score = sighting.mention;
        if (sighting.centre) {
            const double distance = QLineF(*sighting.centre, *claim.point).length();
            const int same = rounding < 0.01 ? sameAxes(*sighting.centre) : 0;
            sighting.exact = same == 2;
            sighting.score += same == 2               ? 4
                              : distance > 0.36       ? 0
                              : same == 1             ? 2
                              : distance <= tolerance ? 0.8
                                                      : 0.5;
        }
        return sighting;
    }

    /// The share of a label's words that stand at token `at` and just before it. "Right" is no
    /// "left".
    double namedAt(const QString& name, int at) const {
        const auto& terms = r_.vocabulary.termsOfLabel(name);
        const bool handed = name.startsWith("left ") || name.startsWith("right ");
        int first = at; // Colons and hyphens between its words do not count.
        for (std::size_t words = 0; words < terms.size() && first > 0;) {
            words += r_.tokens[--first].is(u": -") ? 0 : 1;
        }
        double share = 0;
        for (std::size_t place = 0; place < terms.size(); ++place) {
            double best = 0;
            for (int near = first; near <= at; ++near) {
                best = std::max(best, Vocabulary::likeness(terms[place], r_.terms[near]));
            }
            // The last word says what it is, and those before say which.
            share += best * (terms.size() == 1           ? 1
                             : place + 1 == terms.size() ? 0.65
                                                         : 0.35 / double(terms.size() - 1));
        }
        // A caption, as a tracker's "a jar is sitting on a table", is named by any of its words.
        share = terms.size() > 3 ? std::max(share, 0.5) : share;
        const bool here = std::ranges::any_of(
            terms, [&](const auto* term) { return Vocabulary::likeness(term, r_.terms[at]) > 0; });
        if (handed && r_.tokens[at].is(u"left right")) {
            // "the left is at", "the right one"; but not "on the left".
            const bool alone = r_.tokens[at + 1].is(u"one is at") &&
                               !r_.tokens[at - 2].is(u"on to at in") &&
                               r_.tokens[at - 1].is(u"the their his her");
            return here && alone ? 0.9 : 0;
        }
        return !here || (handed && r_.tokens[at - 1].is(u"left right") && share < 0.7) ? 0 : share;
    }

    double mentionOf(const Track& track, const Claim& claim) const {
        double best = 0;
        const QStringList names = track.label.toLower().split('/');
        double weight = 4.6;
        for (int at = claim.tokens.start - 1; at >= 0; --at) {
            // Nearer is likelier, and what an earlier point has used is less so.
            weight =
                at < r_.answerStart ? 1.6
                : at < from_        ? std::min(weight, 1.2)
                : r_.tokens.endsSentence(at)
                    ? std::min(weight, 2.0)
                    : std::max(weight * (r_.tokens[at].is(u", and while") ? 0.85 : 0.985), 1.3);
            for (const QString& name : r_.terms[at] ? names : QStringList()) {
                best = std::max(best, weight * namedAt(name, at));
            }
        }
        // "(0.2, 0.5) is where the knife lies"
        for (int at = claim.tokens.end; at < claim.tokens.end + 8 && !r_.tokens.endsSentence(at);
             ++at) {
            for (const QString& name : r_.terms[at] ? names : QStringList()) {
                best = std::max(best, namedAt(name, at));
            }
        }
        return &track == previous_ ? std::max(best, 2.2) : best;
    }

    Reading& r_;
    int from_ = 0; ///< The token after the point before.
    const Track* previous_ = nullptr;
};

} // namespace

void checkPoints(Reading& reading) {
    PointChecker checker(reading);
    for (CheckedClaim& claim : reading.claims) {
        if (claim.point && !reading.context.trajectories.empty()) {
            checker.check(claim);
        }
    }
}

} // namespace eagle
