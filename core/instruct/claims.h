#pragma once

#include "core/domain/time.h"
#include "core/instruct/tokens.h"

#include <QPointF>

#include <array>
#include <optional>

namespace eagle {

/// A time, an interval or a point that a text states. Times count from the clip's start.
struct Claim {
    /// What a time is said to be.
    enum class Role {
        Moment,
        Interval,
        Start,
        End,
        Bound,   ///< "after 9 s", "before 4 s"
        OfPoint, ///< When a point holds. It claims nothing by itself.
    };

    qsizetype at = 0; ///< Where it stands in the text.
    qsizetype length = 0;
    /// An instant has no length. A point has the time that its sentence gives it, if any.
    std::optional<TimeRange> time;
    std::optional<QPointF> point;
    Role role = Role::Moment;
    Range<int> tokens;
    /// The tokens of its two numbers: start and end, or x and y. An instant's are the same.
    std::array<int, 2> numbers{};
};

/// In order of place. Knows "at 5 s", "t=5", "second 5", "00:05", "from 3.66 to 5.0", "between 3.66
/// and 5.0 seconds", "3.66-5.0 s", "[3.66, 5.0] seconds", "<3.66,5.0>", "(0.2, 0.57)", "x = 0.2 and
/// y = 0.57" and "[5.0, 0.2, 0.57]". A length, as in "for 3 seconds", is no claim.
std::vector<Claim> claimsIn(const Tokens& tokens);
std::vector<Claim> claimsIn(const QString& text);

/// Start or End if the word says so, as "begins" and "done" do.
std::optional<Claim::Role> roleOfWord(const Token& word);

} // namespace eagle
