#include "core/instruct/clip_context.h"

#include "core/domain/text.h"
#include "core/tracks/interpolation.h"

#include <cmath>

namespace eagle {
namespace {

Time toHundredths(Time time) {
    return (time + 5ms) / 10ms * 10ms;
}

} // namespace

QStringList textsOf(const std::vector<Action>& actions) {
    QStringList texts;
    for (const Action& action : actions) {
        texts << action.text;
    }
    return texts;
}

QString currentText(const Action& action) {
    return fill(QString("<%1,%2> %3"), decimal(toSeconds(action.range.start), 2),
                decimal(toSeconds(action.range.end), 2), action.text);
}

QString pointsText(const Trajectory& trajectory) {
    QStringList points;
    for (const auto& [time, centre] : trajectory.points) {
        points << fill(QString("[%1, %2, %3]"), decimal(toSeconds(time), 2), decimal(centre.x(), 3),
                       decimal(centre.y(), 3));
    }
    return points.join(", ");
}

bool happensIn(TimeRange action, TimeRange range) {
    return action.empty() ? range.contains(action.start) : action.overlaps(range);
}

std::optional<QPointF> trustedCentre(const Track& track, Time time, const Footage& footage) {
    const auto position = positionAt(track, time, footage);
    if (!position || position->guess) {
        return std::nullopt;
    }
    return QPointF(std::round(position->box.x * 1000) / 1000,
                   std::round(position->box.y * 1000) / 1000);
}

ClipContext clipContext(const Labels& labels, int clip) {
    ClipContext context{clip, labels.clipRange(clip)};
    const auto [start, end] = context.range;
    for (const Action& action : labels.actions) {
        if (action.range.start >= end + labels.rules.context) {
            break;
        }
        if (happensIn(action.range, context.range)) {
            const TimeRange inside = action.range.clampedTo(context.range);
            context.current.push_back(action);
            context.current.back().range = {toHundredths(inside.start - start),
                                            toHundredths(inside.end - start)};
        } else if (action.range.start >= end) {
            context.future.push_back(action);
        } else if (action.range.end > start - labels.rules.context) {
            context.past.push_back(action);
        }
    }
    const std::vector<Time> samples = labels.rules.samples(context.range);
    for (const Track& track : labels.tracks) {
        if (track.keys.empty() || track.keys.back().time < start - 1s ||
            track.keys.front().time > end + 1s) {
            continue;
        }
        Trajectory trajectory{track.id, track.name, track.label};
        for (const Time time : samples) {
            if (const auto centre = trustedCentre(track, time, labels.footage)) {
                trajectory.points.push_back({time - start, *centre});
            }
        }
        if (!trajectory.points.empty()) {
            context.trajectories.push_back(std::move(trajectory));
        }
    }
    return context;
}

} // namespace eagle
