#pragma once

#include "app/workbench/document/document.h"
#include "app/workbench/player/player.h"
#include "core/instruct/checks.h"

namespace eagle {

/// Where the reviewer is and what they have selected. Every view of the Review workspace follows
/// this and the document; none talks to another. The open clip is the one under the playhead.
class ReviewState : public QObject {
    Q_OBJECT
public:
    explicit ReviewState(Document& document);

    Document& document() const { return document_; }
    const Labels& labels() const { return document_.labels(); }
    Player& player() { return player_; }
    const Player& player() const { return player_; }
    Time duration() const { return duration_; }

    ClipRef clip() const { return clip_; }
    TimeRange clipRange() const { return labels().rules.range(clip_.clip, duration_); }
    /// Goes to the clip's first frame that has footage, opening its video if need be.
    void goTo(ClipRef clip);
    /// Whether a video is still being opened for `goTo`.
    bool travelling() const { return destination_.has_value(); }

    /// Null if none is selected. A track and an action are never selected together.
    const Track* track() const { return labels().find(track_); }
    const Action* action() const { return labels().find(action_); }
    void select(TrackId track);
    void select(ActionId action);
    /// Those in view at some time in the clip, and the selected one.
    std::vector<const Track*> tracksOfClip() const;

    const std::optional<TimeRange>& range() const { return range_; }
    /// An empty one clears it.
    void setRange(TimeRange range);
    bool looping() const { return looping_; }
    void setLooping(bool looping);
    /// The start of an action that is being marked. The loop waits meanwhile.
    const std::optional<Time>& marking() const { return marking_; }
    void setMarking(std::optional<Time> start);

    /// The clip's pairs that pass the filter.
    std::vector<const Pair*> pairs() const;
    const Pair* pair() const;
    Doubt doubt(const Pair& pair) const;
    bool isStale(const Pair& pair) const { return doubt(pair).stale; }
    bool fails(const Pair& pair) const { return doubt(pair).failing; }
    /// Of a pair of the open clip, or of any text about it. Its times count from the clip's start.
    PairCheck check(const Pair& pair) const;
    /// Its claims, and after a repair those that were wrong, whose places count from
    /// `earlierWords`.
    std::vector<CheckedClaim> claimsOf(const Pair& pair) const;
    static constexpr qsizetype earlierWords = qsizetype(1) << 32;
    bool needsReview(const Pair& pair) const;
    /// Of the shown pairs that need review, those in serious doubt come first, and then the next in
    /// order after `after`.
    const Pair* nextToReview(PairId after = {}) const;
    void select(PairId pair);
    void setFilter(const PairFilter& filter);

    /// The selected pair's, question first, with times in the video. Places count through the
    /// question, one separator, and the answer.
    const std::vector<CheckedClaim>& claims() const { return claims_; }
    /// While there is such a question and answer, the claims are theirs and not the pair's.
    void setAskedText(const std::optional<std::pair<QString, QString>>& text);
    int activeClaim() const { return activeClaim_; }
    /// Goes to its time; an interval becomes the range.
    void showClaim(int index);

    /// Goes to `time`, or to the open clip's nearest frame if it lies outside: crossing into the
    /// next clip would move the timeline under the mouse.
    void seekWithinClip(Time time);

Q_SIGNALS:
    void clipChanged();
    /// The labels, the clip, or anything selected.
    void changed();

private:
    void takeLabels();
    void followPlayhead();
    void update();
    Time firstFrameOf(int clip) const;

    Document& document_;
    Player player_;
    Time duration_{};
    ClipRef clip_;
    std::optional<ClipRef> destination_;
    TrackId track_;
    ActionId action_;
    PairId pair_;
    std::optional<TimeRange> range_;
    std::optional<Time> marking_;
    bool looping_ = true;
    std::map<PairId, Doubt> doubts_;
    std::optional<std::pair<QString, QString>> askedText_;
    std::vector<CheckedClaim> claims_;

    int activeClaim_ = -1;
};

} // namespace eagle
