#pragma once

#include "core/domain/labels.h"

namespace eagle {

struct Trajectory {
    struct Point {
        Time time{};    ///< From the clip's start.
        QPointF centre; ///< To three decimals.
    };

    TrackId track;
    QString name;
    QString label;
    std::vector<Point> points; ///< One for each sample, leaving out gaps and guesses.
};

/// What the labels say about one clip, as in the paper's Table 3. Actions are in order of start.
/// Those that lie in redacted footage are left out. A step that came without a number has that of
/// the recipe's one step that holds all its words, if there is one.
struct ClipContext {
    int clip = 0;
    TimeRange range;
    std::vector<Action> past; ///< Those that end in the context before the clip.
    std::vector<Action>
        current; ///< Cut to the clip, counted from its start, to a hundredth of a second.
    std::vector<Action> future; ///< Those that start in the context after the clip.
    std::vector<Trajectory> trajectories;
};

ClipContext clipContext(const Labels& labels, int clip);

QStringList textsOf(const std::vector<Action>& actions);
/// "<3.66,5.0> open drawer"
QString currentText(const Action& action);
/// For people: the same, and after it what else the label says, such as "[step 4, wrong]".
QString detailedText(const Action& action);
/// "[5.0, 0.295, 0.401], [6.0, 0.317, 0.419]"
QString pointsText(const Trajectory& trajectory);

/// Whether a narrator marked one moment of it, which says nothing of how long it lasts.
bool isInstant(const Action& action);
/// Whether an action overlaps the range. An instant belongs to the range that holds it.
bool happensIn(TimeRange action, TimeRange range);

/// Whether all of an action lies in one of the video's redacted spans.
bool isBlanked(TimeRange action, const Video& video);

/// The track's centre as a context gives it, or nothing for a gap or a guess.
std::optional<QPointF> trustedCentre(const Track& track, Time time, const Footage& footage);

} // namespace eagle
