#include "core/instruct/phrases.h"
#include "core/instruct/tying.h"

#include <span>

namespace eagle {
namespace {

using Role = Claim::Role;
using Verdict = CheckedClaim::Verdict;
using Terms = std::vector<const Vocabulary::Term*>;

/// People who label the same action differ by about this much, in seconds.
constexpr double leeway = 0.5;
/// A larger error is more likely a claim about something else.
constexpr double plausibleError = 2.6;

struct Candidate {
    const Action* action;
    TimeRange range; ///< Its own, or that of a run of actions worded like it.
    const Terms* terms;
    double verb = 0; ///< How well the words name its verb and its objects, from 0 to 1.
    double object = 0;
    double error = 0; ///< In seconds.
    bool exact = false;
    bool mayReach = false; ///< An instant's deed could start that early, or end that late.
    double score = 0;
};

class TimeChecker {
public:
    explicit TimeChecker(Reading& reading) : r_(reading), relevant_(reading.terms.size()) {
        const std::vector<Action>& actions = r_.context.current;
        for (auto action = actions.begin(); action != actions.end(); ++action) {
            const Terms& terms = r_.vocabulary.termsOfLabel(action->text);
            TimeRange range = action->range;
            candidates_.push_back({&*action, range, &terms});
            for (auto later = action + 1; later != actions.end(); ++later) {
                if (later->range.end > range.end && later->range.start <= range.end + 2s &&
                    (r_.vocabulary.termsOfLabel(later->text) == terms ||
                     wordingOf(later->text) == wordingOf(action->text))) {
                    range.end = later->range.end;
                    candidates_.push_back({&*action, range, &terms});
                }
            }
            for (std::size_t at = 0; at < relevant_.size(); ++at) {
                relevant_[at] = relevant_[at] ||
                                (r_.terms[at] && std::ranges::any_of(terms, [&](const auto* term) {
                                     return Vocabulary::likeness(term, r_.terms[at]) > 0;
                                 }));
            }
        }
    }

    void check(std::size_t index) {
        CheckedClaim& claim = r_.claims[index];
        const std::vector<double> weights = weightsAround(index);
        const Role role = roleOf(claim);
        for (Candidate& candidate : candidates_) {
            weigh(candidate, weights);
            measure(candidate, claim, role);
        }
        std::ranges::stable_sort(candidates_, std::greater(), &Candidate::score);
        const Candidate& best = candidates_.front();
        const bool fits = best.error <= std::max(leeway, 1.9 * r_.roundingOf(claim));
        if (!fits && role == Role::Interval && spansSeveral(claim)) {
            claim.verdict = Verdict::Right;
            return;
        }
        const bool named = best.verb > 0.2 && (best.object > 0.15 || best.terms->size() == 1);
        const bool tied = best.error > plausibleError ? named : best.score >= 1.1;
        if (!tied || (!fits && (role == Role::Bound || isGiven(claim) || best.mayReach ||
                                speaksOfMovement(claim, best)))) {
            return;
        }
        claim.verdict = fits ? Verdict::Right : Verdict::Wrong;
        claim.subject = best.action->text;
        const TimeRange truth = best.range;
        const Time moment = role == Role::Start ? truth.start
                            : role == Role::End ? truth.end
                                                : (truth.start + truth.end) / 2;
        claim.trueTime = role == Role::Interval ? truth : TimeRange{moment, moment};
        claim.certain = (named || best.score >= 3 ||
                         (role == Role::End && previous_ == std::pair(best.action, Role::Start))) &&
                        std::ranges::none_of(candidates_, [&](const Candidate& other) {
                            const bool rival =
                                *other.terms != *best.terms && other.score > best.score - 0.7;
                            return other.exact || rival ||
                                   (other.error <= leeway && other.verb + other.object > 0.7);
                        });
        // An instant has no two ends to put in.
        claim.certain = claim.certain && (role == Role::Moment || !isInstant(*best.action));
        previous_ = {best.action, role};
    }

private:
    bool partsClauses(int at) const {
        return r_.tokens[at].is(u", — while which whose when as after before once having");
    }
    bool joinsClauses(int at) const { return r_.tokens[at].is(u"and then but"); }

    /// How likely each token is to say what the claim is about.
    std::vector<double> weightsAround(std::size_t index) const {
        const Claim& claim = r_.claims[index];
        std::vector<double> weights(r_.terms.size());
        const auto isTime = [](const Claim& other) {
            return !other.point && other.role != Role::OfPoint;
        };
        const std::span<const CheckedClaim> all = r_.claims;
        int from = 0;
        for (const Claim& other : all.first(index)) {
            from = isTime(other) ? other.tokens.end : from;
        }
        const auto next = std::ranges::find_if(all.subspan(index + 1), isTime);
        const int to = next == all.end() ? r_.tokens.size() : next->tokens.start;

        bool found = false;
        bool ownClause = true;
        double weight = 1;
        int at = claim.tokens.start - 1;
        for (; at >= from && !r_.tokens.endsSentence(at); --at) {
            ownClause = ownClause && (found || !joinsClauses(at));
            weight *= joinsClauses(at) || (found && partsClauses(at)) ? 0.5 : 1;
            weights[at] = weight;
            found = found || (relevant_[at] && ownClause);
        }
        const int earlier = at;
        // "From 3 to 5 s, the person opens it": what it is about comes after.
        weight = found ? 0.35 : 1;
        bool foundAfter = false;
        for (at = claim.tokens.end; at < to && !r_.tokens.endsSentence(at); ++at) {
            const bool ends = (found || foundAfter) ? partsClauses(at) || joinsClauses(at)
                                                    : r_.tokens[at].is(u"and but while");
            weight *= ends ? 0.3 : 1;
            weights[at] = weight;
            foundAfter = foundAfter || (relevant_[at] && weight == 1);
        }
        const bool bare = !found && !foundAfter;
        for (at = 0; at <= earlier; ++at) {
            weights[at] = at >= r_.answerStart ? 0.25 : bare && from <= r_.answerStart ? 0.8 : 0.35;
        }
        return weights;
    }

    /// "It is at 5 s" answers "When does it start?".
    Role roleOf(const Claim& claim) const {
        for (int at = 0; claim.role == Role::Moment && at < r_.answerStart && r_.claims.size() == 1;
             ++at) {
            if (const auto role = roleOfWord(r_.tokens[at]);
                role && !r_.tokens[at - 1].is(u"the very is be")) {
                return *role;
            }
        }
        return claim.role;
    }

    void weigh(Candidate& candidate, const std::vector<double>& weights) const {
        double others = 0;
        candidate.verb = candidate.object = 0;
        for (std::size_t place = 0; place < candidate.terms->size(); ++place) {
            double best = 0;
            for (std::size_t at = 0; at < weights.size(); ++at) {
                if (relevant_[at]) {
                    best =
                        std::max(best, weights[at] * Vocabulary::likeness((*candidate.terms)[place],
                                                                          r_.terms[at]));
                }
            }
            if (place == 0) {
                candidate.verb = best;
            } else {
                others += std::min(best, candidate.object);
                candidate.object = std::max(best, candidate.object);
            }
        }
        candidate.score = 3 * candidate.verb + 2.2 * candidate.object + 0.5 * std::min(others, 1.0);
    }

    void measure(Candidate& candidate, const Claim& claim, Role role) const {
        const double early = toSeconds(claim.time->start - candidate.range.start);
        const double late = toSeconds(claim.time->end - candidate.range.end);
        const double rounding = r_.roundingOf(claim) + 0.006;
        const bool precise = rounding < 0.1;
        const bool sameStart = std::abs(early) <= rounding;
        const bool sameEnd = std::abs(late) <= rounding;
        const bool instant = isInstant(*candidate.action);
        candidate.mayReach =
            instant && ((role == Role::Start && early < 0) || (role == Role::End && late > 0));
        if (role == Role::Interval) {
            // Any interval around an instant agrees with it.
            candidate.error =
                instant ? std::max({0.0, early, -late}) : std::max(std::abs(early), std::abs(late));
            candidate.exact = sameStart && sameEnd;
        } else if (role == Role::Start || role == Role::End) {
            candidate.error = std::abs(role == Role::Start ? early : late);
            candidate.exact = candidate.error <= rounding;
        } else {
            candidate.error = std::max({0.0, -early, late});
            candidate.exact =
                precise && (sameStart || sameEnd || std::abs(early + late) <= 2 * rounding);
        }
        const bool related = role == Role::Interval && precise && !instant &&
                             (sameStart || sameEnd || std::abs(early - late) <= 2 * rounding);
        candidate.score += candidate.exact                    ? !precise                 ? 1.5
                                                                : role == Role::Interval ? 4.2
                                                                                         : 2.6
                           : candidate.error > plausibleError ? 0
                           : related                          ? 2
                           : candidate.error <= leeway        ? 0.7
                                                              : 0.4;
        // An end follows its start, and otherwise a text moves on.
        if (previous_.first == candidate.action) {
            candidate.score += previous_.second == Role::Start && role == Role::End ? 1 : -0.8;
        }
    }

    /// From the start of one action to the end of another, neither of which it names alone.
    bool spansSeveral(const Claim& claim) const {
        const auto meets = [&](Time a, Time b) {
            return std::abs(toSeconds(a - b)) <= r_.roundingOf(claim) + 0.006;
        };
        const auto isNamed = [](const Candidate& candidate) { return candidate.verb > 0.45; };
        const bool vague = std::ranges::none_of(candidates_, isNamed);
        const auto edge = [&](Time TimeRange::* side) {
            return std::ranges::any_of(candidates_, [&](const Candidate& candidate) {
                return meets(candidate.range.*side, *claim.time.*side) &&
                       (vague || candidate.verb > 0.15);
            });
        };
        return edge(&TimeRange::start) && edge(&TimeRange::end);
    }

    /// A question may ask about any time, and its answer may repeat that.
    bool isGiven(const Claim& claim) const {
        const bool wholeClip =
            claim.time->start == 0s && claim.time->end == r_.context.range.length();
        return wholeClip || std::ranges::any_of(r_.claims, [&](const Claim& other) {
                   return other.tokens.start < r_.answerStart && other.time == claim.time;
               });
    }

    /// "The knife is in view from 3 to 9 s" is about a track, though an action has that object too.
    /// "The answer can be seen from 3 to 9 s" times no action, whichever the question names.
    bool speaksOfMovement(const Claim& claim, const Candidate& best) const {
        int from = claim.tokens.start;
        int to = claim.tokens.end;
        for (; !r_.tokens.endsSentence(from - 1); --from) {
        }
        for (; !r_.tokens.endsSentence(to); ++to) {
        }
        for (int at = from; at < to; ++at) {
            if (r_.tokens[at].is(u"answer") && r_.tokens[at + 1].is(u"can")) {
                return true;
            }
            if (best.verb < 0.45 &&
                r_.tokens[at].is(u"view frame visible appears appear seen trajectory position path "
                                 u"stays remains")) {
                return true;
            }
        }
        return false;
    }

    Reading& r_;
    std::vector<Candidate> candidates_;
    std::vector<bool> relevant_; ///< Whether a token is like a word of any action.
    std::pair<const Action*, Role> previous_{};
};

/// Whether a label has the claim's words, after a word that begins like the one before them.
bool isQuoted(const Claim& claim, const Tokens& text, const QString& label) {
    if (!label.contains(text[claim.numbers[0]].text)) {
        return false;
    }
    const Tokens own(label);
    for (int start = 1; start < own.size(); ++start) {
        int same = 0;
        while (same < claim.tokens.length() &&
               own[start + same].text == text[claim.tokens.start + same].text) {
            ++same;
        }
        if (same == claim.tokens.length() &&
            own[start - 1].text.left(3) == text[claim.tokens.start - 1].text.left(3)) {
            return true;
        }
    }
    return false;
}

/// A step such as "stir, about 30 seconds" says how to do it, not when it was done.
void dropQuotedTimes(Reading& reading) {
    const Labels& labels = reading.labels;
    std::erase_if(reading.claims, [&](const Claim& claim) {
        const auto quotes = [&](const QString& label) {
            return isQuoted(claim, reading.tokens, label);
        };
        const auto quotesStep = [&](const Action& action) {
            return action.kind == Action::Kind::Step && quotes(action.text);
        };
        const auto quotesAny = [&](const std::vector<Action>& actions) {
            return std::ranges::any_of(actions, quotes, &Action::text);
        };
        const ClipContext& context = reading.context;
        return quotesAny(context.current) || quotesAny(context.past) || quotesAny(context.future) ||
               std::ranges::any_of(labels.recipe, quotes) ||
               std::ranges::any_of(labels.video.skippedSteps, quotes) ||
               (std::ranges::count(context.current, Action::Kind::Step, &Action::kind) > 0 &&
                std::ranges::any_of(labels.actions, quotesStep));
    });
}

} // namespace

void checkTimes(Reading& reading) {
    dropQuotedTimes(reading);
    std::optional<TimeChecker> checker;
    for (std::size_t index = 0; index < reading.claims.size() && !reading.context.current.empty();
         ++index) {
        if (const Claim& claim = reading.claims[index];
            !claim.point && claim.role != Role::OfPoint) {
            (checker ? *checker : checker.emplace(reading)).check(index);
        }
    }
}

} // namespace eagle
