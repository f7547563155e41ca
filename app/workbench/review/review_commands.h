#pragma once

// What can be done in the Review workspace, one file for each menu.

#include "app/workbench/review/review_state.h"
#include "app/workbench/widgets/commands.h"
#include "app/workbench/widgets/prompt.h"

namespace eagle {

class Canvas;
class ClipModel;
class PairPanel;
class Tasks;

/// What the commands work on. All of it outlives them.
struct ReviewParts {
    ReviewState& state;
    Commands& commands;
    Tasks& tasks;
    Canvas& canvas;
    Prompt& prompt;
    PairPanel& pairs;
    const ClipModel& clips;
    std::function<void()> showPairs;

    const Labels& labels() const { return state.labels(); }
    Time now() const { return state.player().position(); }
    bool apply(const Edit& edit) const { return state.document().apply(edit); }
    void say(Message::Kind kind, const QString& text) const {
        Q_EMIT state.document().message({kind, text});
    }
    /// An obstacle for commands that need a clip to be open.
    std::function<QString()> needsClip() const {
        return [this] { return state.duration() > 0s ? QString() : Text::tr("No clip is open."); };
    }
};

/// The index beside `now` in a ring of `count` items. `now == count` says that none is selected,
/// and gives the first going forward and the last going back.
inline std::ptrdiff_t cycled(std::ptrdiff_t now, int direction, std::ptrdiff_t count) {
    return now == count && direction > 0 ? 0 : (now + direction + count) % count;
}

void addPlaybackCommands(const ReviewParts& parts);
void addClipCommands(const ReviewParts& parts);
void addTrackCommands(const ReviewParts& parts);
void addActionCommands(const ReviewParts& parts);
void addPairCommands(const ReviewParts& parts);
void addBulkCommands(const ReviewParts& parts);

/// Goes to a pair that awaits its audit, or else shows what the audit has found.
void goOnAuditing(const ReviewParts& parts);

/// Asks for the words of a new action over `range`.
void askForAction(const ReviewParts& parts, TimeRange range);

} // namespace eagle
