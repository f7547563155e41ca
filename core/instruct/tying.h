#pragma once

// Tying a claim to the action or the track that it speaks of. Internal to core/instruct.
//
// Each candidate gets a score from the words around the claim and from how its numbers fit. Numbers
// count because a writer who was given the labels copies them, and paraphrases only the words.

#include "core/instruct/checks.h"
#include "core/instruct/vocabulary.h"

#include <cmath>

namespace eagle {

struct Reading {
    const Labels& labels;
    const ClipContext& context;
    Vocabulary& vocabulary;
    Tokens tokens;
    std::vector<const Vocabulary::Term*> terms; ///< One for each token.
    int answerStart = 0;                        ///< A token.
    std::vector<CheckedClaim> claims;

    /// Half a unit of the last place that the claim's numbers were written to.
    double roundingOf(const Claim& claim) const {
        const int decimals =
            std::min(tokens[claim.numbers[0]].decimals, tokens[claim.numbers[1]].decimals);
        return 0.5 * std::pow(0.1, decimals);
    }
};

void checkTimes(Reading& reading);
void checkPoints(Reading& reading);

} // namespace eagle
