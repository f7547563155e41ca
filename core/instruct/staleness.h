#pragma once

// A pair stores the facts that it rests on and a digest of what the labels said about them. It is
// stale while the labels say something else, so undoing a correction makes it fresh again.

#include "core/instruct/clip_context.h"

#include <set>

namespace eagle {

/// `context` is that of the pair's clip.
std::int64_t digestOf(const QList<Fact>& basis, const Labels& labels, const ClipContext& context);

/// The same of the words and their order alone, which stays when only times or positions move.
std::int64_t wordsDigestOf(const QList<Fact>& basis, const Labels& labels,
                           const ClipContext& context);

bool isStale(const Pair& pair, const Labels& labels, const ClipContext& context);
bool isStale(const Pair& pair, const Labels& labels);
std::set<PairId> stalePairs(const Labels& labels);

/// Records that the pair has been looked at beside the labels as they are now.
void markFresh(Pair& pair, const Labels& labels, const ClipContext& context);

/// The clip's actions that are worded like `text`.
std::vector<Action> occurrencesOf(const QString& text, const ClipContext& context);
/// The last action to end before the clip, and the first to start after `action`. Null if none.
const Action* previousAction(const ClipContext& context);
const Action* successorOf(ActionId action, const ClipContext& context);

} // namespace eagle
