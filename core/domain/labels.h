#pragma once

#include "core/domain/action.h"
#include "core/domain/answer.h"
#include "core/domain/clip.h"
#include "core/domain/footage.h"
#include "core/domain/pair.h"
#include "core/domain/track.h"
#include "core/domain/video.h"

#include <QMap>
#include <QSet>

namespace eagle {

/// How far a video's labels reach.
struct LabelExtent {
    Time lastStart{-1}; ///< Of any action, key or clip with pairs. Negative if there are none.
    Time lastEnd{};
};

/// A video's length: the longer of what is stated and what is filmed. With nothing stated, labels
/// that start after the footage lengthen it, to a whole second.
Time videoDuration(std::optional<Time> stated, Time footageEnd, const LabelExtent& labels);

/// Everything that a project holds about one video. The lists share their data between copies, so
/// a copy costs next to nothing and may go to another thread. An edit is a function that changes a
/// copy; the store writes the difference.
struct Labels {
    Video video; ///< A null id means that the project has no such video.
    Footage footage;
    ClipRules rules;
    QString vocabulary; ///< The project's synonyms, as core/instruct/vocabulary.h reads them.

    QStringList recipe; ///< The steps of the video's task, if the project has them.

    QList<Action> actions; ///< By start, then end.
    QList<Track> tracks;   ///< By visible id, numbers first.
    QList<Pair> pairs;     ///< By clip, then position.
    QList<Answer> answers; ///< By pair, then model. Those of a deleted pair wait for its return.
    QMap<int, ClipState> states; ///< Clips that are still to do are left out.
    QSet<int> sampled;           ///< The clips that are in the project's sample.
    std::int64_t revision = 0;   ///< Which stored state this was read from.

    /// Restores the order of the lists.
    void sort();

    Time duration() const;
    int clipCount() const { return rules.clipCount(duration()); }
    TimeRange clipRange(int clip) const { return rules.range(clip, duration()); }
    ClipState state(int clip) const { return states.value(clip, ClipState::ToDo); }
    bool isRedacted(int clip) const;
    /// A clip that is marked unusable, or is partly redacted, gets no pairs and goes to no model.
    bool isUsable(int clip) const {
        return state(clip) != ClipState::Unusable && !isRedacted(clip);
    }
    std::span<const Pair> pairsOf(int clip) const;
    std::span<const Answer> answersTo(PairId pair) const;

    /// Null if there is none.
    const Action* find(ActionId id) const;
    const Track* find(TrackId id) const;
    const Pair* find(PairId id) const;
    const Track* trackNamed(const QString& name) const;
    /// For changing. Throws Error if there is none.
    Action& at(ActionId id);
    Track& at(TrackId id);
    Pair& at(PairId id);
};

} // namespace eagle
