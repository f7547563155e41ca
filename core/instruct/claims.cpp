#include "core/instruct/claims.h"

namespace eagle {
namespace {

using Role = Claim::Role;

constexpr QStringView hedges =
    u"about around roughly approximately approx nearly just only some the ~ ≈";

class ClaimReader {
public:
    explicit ClaimReader(const Tokens& tokens) : t_(tokens) {
        for (int at = 0; at < t_.size();) {
            std::optional<Claim> claim;
            if (t_[at].kind == Token::Mark && t_[at].is(u"( [ <")) {
                claim = tuple(at);
            } else if (t_[at].kind == Token::Number) {
                claim = coordinates(at);
                claim = claim ? claim : interval(at);
                claim = claim ? claim : instant(at);
            }
            if (claim && (claim->time || claim->point)) {
                claim->at = t_[claim->tokens.start].at;
                claim->length = t_[claim->tokens.end - 1].end() - claim->at;
                claims.push_back(*claim);
            }
            at = claim ? claim->tokens.end : at + 1;
        }
        for (std::size_t index = 0; index < claims.size(); ++index) {
            if (!claims[index].time) {
                giveTime(index);
            }
        }
    }

    std::vector<Claim> claims;

private:
    /// The token after the unit of seconds that follows token `at`, or after `at` if none does.
    int afterUnit(int at) const {
        const int unit = at + (t_[at + 1].is(u"- th") ? 2 : 1);
        return t_[unit].is(u"s sec secs second seconds") ? unit + 1 : at + 1;
    }
    bool hasUnit(int at) const { return afterUnit(at) > at + 1 || t_[at].clock; }
    /// The word before a number, past "about" and "t =".
    int leadOf(int at) const {
        for (--at; t_[at].is(hedges) || t_[at].is(u"t = time timestamp timestamps second seconds");
             --at) {
            if (t_[at].is(u"seconds") && t_[at - 1].kind == Token::Number) {
                break;
            }
        }
        return at;
    }
    bool isNamedTime(int at) const {
        return t_[at - (t_[at - 1].is(u"= :") ? 2 : 1)].is(u"t time timestamp timestamps second") &&
               t_[at - 2].kind != Token::Number;
    }
    bool measuresSomethingElse(int at) const {
        return t_[at + (t_[at + 1].is(u"-") ? 2 : 1)].is(
            u"% / x inch inches cm mm g grams kg ml cup cups tsp tbsp teaspoon teaspoons "
            u"tablespoon "
            u"tablespoons minute minutes min hours degrees times oz units pixels fps");
    }
    /// A little outside the picture still counts, so that it can be called wrong.
    bool isShare(int at) const {
        return t_[at].kind == Token::Number && t_[at].value < 1.3 && !hasUnit(at);
    }
    double signedAt(int at) const {
        const bool minus = t_[at - 1].is(u"- −") && t_[at - 1].end() == t_[at].at &&
                           t_[at - 2].kind != Token::Number;
        return minus ? -t_[at].value : t_[at].value;
    }

    Claim timeClaim(Range<int> tokens, int start, int end, Role role) const {
        const auto [from, to] =
            std::minmax({fromSeconds(t_[start].value), fromSeconds(t_[end].value)});
        return {
            .time = TimeRange{from, to}, .role = role, .tokens = tokens, .numbers = {start, end}};
    }
    Claim pointClaim(Range<int> tokens, int x, int y) const {
        return {.point = QPointF(signedAt(x), signedAt(y)), .tokens = tokens, .numbers = {x, y}};
    }

    std::optional<Claim> tuple(int open) const {
        std::vector<int> items;
        int at = open;
        do {
            at += t_[at + 1].is(u"x y t time") && t_[at + 2].is(u"= : ≈") ? 3 : 1;
            at += t_[at].is(u"- − ~") ? 1 : 0;
            if (t_[at].kind != Token::Number) {
                return {};
            }
            items.push_back(at);
            at = afterUnit(at);
        } while (t_[at].is(u",") && items.size() < 4);
        if (!t_[at].is(u") ] >") || items.size() < 2) {
            return {};
        }
        const Range<int> span{open, afterUnit(at)};
        if (items.size() == 2) {
            const bool spoken = t_[open - 1].is(u"between interval during span window period") &&
                                !t_[at + 1].is(u"and");
            const bool timed = span.end > at + 1 || t_[open].is(u"<") || spoken ||
                               !isShare(items[0]) || !isShare(items[1]);
            const bool pixels = t_[items[1]].value > 100;
            return pixels  ? Claim{.tokens = span}
                   : timed ? timeClaim(span, items[0], items[1], Role::Interval)
                           : pointClaim(span, items[0], items[1]);
        }
        const int x = isShare(items[2]) ? 1 : 0;
        if (items.size() == 4 || !isShare(items[x]) || !isShare(items[x + 1])) {
            return Claim{.tokens = span}; // A box, or some other list.
        }
        Claim claim = pointClaim(span, items[x], items[x + 1]);
        const Time when = fromSeconds(t_[items[x == 1 ? 0 : 2]].value);
        claim.time = {when, when};
        return claim;
    }

    bool anyIn(Range<int> range, QStringView words) const {
        for (int at = range.start; at < range.end; ++at) {
            if (t_[at].kind == Token::Word && t_[at].is(words)) {
                return true;
            }
        }
        return false;
    }

    /// Without brackets: "x = 0.2, y = 0.5", "0.2 across and 0.5 down", "coordinates 0.2, 0.5".
    std::optional<Claim> coordinates(int x) const {
        if (!isShare(x) || t_[x].decimals == 0) {
            return {};
        }
        int y = x + 1;
        while (y < x + 10 && t_[y].kind != Token::Number && !t_[y].is(u". ! ? \n")) {
            ++y;
        }
        const bool listed =
            y <= x + 3 && t_[x + 1].is(u", /") &&
            (t_[x].decimals > 1 || anyIn({x - 3, x}, u"coordinates position point location"));
        const bool named = anyIn({x - 5, y}, u"x horizontal horizontally across left") &&
                           anyIn({x + 1, y + 5}, u"y vertical vertically down top") &&
                           !anyIn({x + 1, y}, u"to until");
        if (!isShare(y) || t_[y].decimals == 0 || !(listed || named)) {
            return {};
        }
        return pointClaim({t_[x - 2].is(u"x") ? x - 2 : x, y + 1}, x, y);
    }

    std::optional<Claim> interval(int start) const {
        const int joint = afterUnit(start) + (t_[afterUnit(start)].is(u"mark") ? 1 : 0);
        const bool between = t_[leadOf(start)].is(u"between") && t_[joint].is(u"and");
        if (!between && !t_[joint].is(u"- – — → to until till through")) {
            return {};
        }
        int end = joint + 1;
        while (end < joint + 5 && (t_[end].is(hedges) || t_[end].is(u"t = second > to"))) {
            ++end;
        }
        const bool timed = hasUnit(start) || hasUnit(end) || isNamedTime(start) ||
                           t_[start - 1].is(u"seconds") ||
                           t_[start].decimals + t_[end].decimals > 0;
        const bool ofPlace =
            isShare(start) && isShare(end) &&
            anyIn({start - 6, start}, u"x y coordinate position horizontal vertical");
        if (t_[end].kind != Token::Number || !timed || ofPlace || measuresSomethingElse(end)) {
            return {};
        }
        const Range<int> span{start, afterUnit(end)};
        return isLength(start, span.end) ? Claim{.tokens = span}
                                         : timeClaim(span, start, end, Role::Interval);
    }

    bool isLength(int number, int after) const {
        return t_[leadOf(number)].is(
                   u"for last lasts lasted lasting take takes took taking every within next "
                   u"past first final opening previous spends spent another entire whole") ||
               t_[after].is(u"later earlier long apart clip video ago longer") ||
               (t_[after].is(u"after before of") && !t_[leadOf(number)].is(u"at by from until") &&
                t_[after].at > 0 && !t_[number].clock && t_[leadOf(number)].kind == Token::Word);
    }

    std::optional<Claim> instant(int at) const {
        const bool led = t_[at].decimals > 0 &&
                         (t_[leadOf(at)].is(u"at by from until till since near after before") ||
                          t_[at - 1].is(u"around") || roleOfWord(t_[at - 2]));
        const int end = afterUnit(at);
        if (!(hasUnit(at) || isNamedTime(at) || led) || measuresSomethingElse(at) ||
            isLength(at, end) ||
            (!hasUnit(at) && isShare(at) &&
             anyIn({at - 4, at + 3}, u"x y horizontally vertically"))) {
            return {};
        }
        return timeClaim({at, end}, at, at, roleAt(at, end));
    }

    Role roleAt(int number, int after) const {
        const Token& lead = t_[leadOf(number)];
        if (lead.is(u"until till through")) {
            // "It is not opened until 5 s" says when it starts.
            return anyIn({number - 7, number}, u"not t") ? Role::Start : Role::End;
        }
        if (lead.is(u"from since") || t_[after].is(u"onward onwards")) {
            return Role::Start;
        }
        if (t_[leadOf(number) - 1].is(u"stops stopped")) {
            return Role::End;
        }
        if (lead.is(u"after before")) {
            return Role::Bound;
        }
        const int limit = std::max(claims.empty() ? 0 : claims.back().tokens.end, number - 10);
        for (int at = number - 1; at >= limit && !t_.endsSentence(at); --at) {
            if (const auto role = roleOfWord(t_[at])) {
                return *role;
            }
            if (t_[at].is(u", and")) {
                break;
            }
        }
        return lead.is(u"by to") ? Role::End : Role::Moment;
    }

    bool sameSentence(int from, int to) const {
        while (from < to && !t_.endsSentence(from)) {
            ++from;
        }
        return from >= to;
    }

    void giveTime(std::size_t index) {
        Claim& point = claims[index];
        const auto isInstant = [](const Claim& claim) {
            return !claim.point && claim.role != Role::Interval;
        };
        Claim* before = nullptr;
        for (std::size_t other = index; other > 0 && index - other < 8 && !before; --other) {
            if (!sameSentence(claims[other - 1].tokens.end, claims[other].tokens.start)) {
                break;
            }
            before = claims[other - 1].point ? nullptr : &claims[other - 1];
        }
        Claim* next = index + 1 < claims.size() && isInstant(claims[index + 1]) ? &claims[index + 1]
                                                                                : nullptr;
        const Range<int> gap{point.tokens.end, next ? next->tokens.start : 0};
        next = next && sameSentence(gap.start, gap.end) ? next : nullptr;
        // "at P at 5 s", but not "at P, and at 6 s at Q".
        const bool follows =
            next && !anyIn(gap, u"and then but while") &&
            (gap.length() <= 5 && !t_[gap.start].is(u",")
                 ? true
                 : (!before || before->role == Role::Interval || taken_ == before) &&
                       next->role == Role::Moment);
        if (follows) {
            taken_ = next;
        }
        if (Claim* time = follows                                            ? next
                          : before && (before->role != Role::Start || !next) ? before
                                                                             : nullptr) {
            point.time = time->time;
            // A time that also says when something starts or ends stays a claim of its own.
            const bool plain =
                time->role == Role::Moment || follows || t_[leadOf(time->tokens.start)].is(u"by");
            time->role = isInstant(*time) && plain ? Role::OfPoint : time->role;
        }
    }

    const Tokens& t_;
    const Claim* taken_ = nullptr; ///< The latest time that a point before it has taken.
};

} // namespace

std::optional<Role> roleOfWord(const Token& word) {
    if (word.kind != Token::Word) {
        return {};
    }
    if (word.is(u"start starts started starting begin begins began begun beginning kicks commences "
                u"commencing commenced initiated initiates onset underway")) {
        return Role::Start;
    }
    if (word.is(u"end ends ended ending finish finishes finished finishing complete completes "
                u"completed "
                u"done concludes concluding concluded ceases")) {
        return Role::End;
    }
    return {};
}

std::vector<Claim> claimsIn(const Tokens& tokens) {
    return ClaimReader(tokens).claims;
}

std::vector<Claim> claimsIn(const QString& text) {
    return claimsIn(Tokens(text));
}

} // namespace eagle
