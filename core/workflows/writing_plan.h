#pragma once

// Which clips a model is asked about, and how its replies become pairs.

#include "core/instruct/briefing.h"
#include "core/instruct/drafts.h"
#include "core/workflows/writing.h"

#include <deque>

namespace eagle {

/// One request for pairs.
struct Commission {
    Labels labels; ///< As the model is told them.
    int clip = 0;
    Briefing briefing;
    std::int64_t digest = 0; ///< 0 for a single pair, whose reply serves no later run.
    PairId only;             ///< The one pair that is written anew, if it is not the clip.
    ReplyId paid;            ///< A reply to the same, which the project holds.
    int attempts = 0;
    int cutOffs = 0;

    QString name() const;
};

/// Goes through the selection one video at a time.
class WritingPlan {
public:
    /// With `anyClip`, those that are done count too. Throws Error if the request contradicts
    /// itself.
    WritingPlan(const Project& project, const WritingRequest& request, bool anyClip = false);

    std::optional<Commission> next(const Progress& progress);
    /// Of the videos that it has reached.
    const WritingCounts& counts() const { return counts_; }

private:
    void addClip(const Labels& labels, int clip, const std::multimap<int, StoredReply>& replies);
    void addPair(const Labels& labels, const Pair& pair);

    const Project& project_;
    const WritingRequest& request_;
    const bool anyClip_;
    const std::vector<VideoEntry> videos_;
    std::size_t reached_ = 0;
    QStringList types_;
    Digest asked_; ///< Of what all commissions share.
    std::deque<Commission> ready_;
    WritingCounts counts_;
};

/// Checked and repaired, and resting on the labels that the model was told.
QList<Pair> pairsFrom(const Commission& commission, const QList<Draft>& drafts, ReplyId reply,
                      const QString& writer);
/// Puts them in place of the unreviewed ones that they replace, and returns how many those were.
/// Returns nothing if the pair that was to be replaced has been reviewed meanwhile.
std::optional<int> placePairs(Labels& labels, const Commission& commission,
                              const Selection& selection, QList<Pair> pairs);

} // namespace eagle
