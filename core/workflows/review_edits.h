#pragma once

// The edits that a person makes to actions, pairs, clips and videos.

#include "core/workflows/editing.h"

namespace eagle::edits {

Edit addAction(ActionId id, TimeRange range, const QString& text);
Edit rewordAction(const Action& action, const QString& text);
Edit moveAction(const Action& action, TimeRange range);
Edit deleteAction(const Action& action);

struct PairText {
    QString type;
    QString question;
    QString answer;
};

/// Each of these two counts as having looked at the pair, so it is fresh afterwards.
/// `writer` names the model whose words they are, if they are not a person's.
Edit addPair(PairId id, int clip, const PairText& text, const QString& writer = {});
Edit rewordPair(const Pair& pair, const PairText& text);
/// A verdict holds for the words that were seen: it is refused if they have changed since.
/// Accepting makes a pair fresh. `reason` goes with a rejection.
Edit judgePairs(const QList<Pair>& pairs, PairStatus status, const QString& reason = {});
Edit notePairs(const QList<Pair>& pairs, const QString& note);
/// Writes a template's pair again from the labels as they are now, as pending.
Edit rewritePair(const Pair& pair);
/// Puts the labels' numbers in place of its wrong ones, and makes it pending.
Edit repairPair(const Pair& pair);
/// Gives a repaired pair its earlier numbers again, as pending.
Edit unrepairPair(const Pair& pair);
/// Brings a stale pair's numbers up to date and accepts it. Refused if more than numbers have
/// moved.
Edit refreshPair(const Pair& pair);
/// Finds that what the checks now say of these pairs is no problem, or takes that back.
Edit dismissProblems(const QList<Pair>& pairs, bool dismissed);
/// Refused for a pair in an audit.
Edit deletePair(const Pair& pair);

Edit markClips(const std::vector<int>& clips, ClipState state);
/// With all its labels. Its files stay on the disk.
Edit removeVideo(const Video& video);

} // namespace eagle::edits

namespace eagle {
/// A clip's state in the user's language.
QString titleOf(ClipState state);
} // namespace eagle
