#include "core/instruct/clip_context.h"

#include "core/domain/names.h"
#include "core/domain/text.h"
#include "core/instruct/phrases.h"
#include "core/tracks/interpolation.h"

#include <cmath>

namespace eagle {
namespace {

Time toHundredths(Time time) {
    return (time + 5ms) / 10ms * 10ms;
}

Action numbered(Action action, const QStringList& recipe) {
    if (action.kind != Action::Kind::Step || action.step > 0 || recipe.empty()) {
        return action;
    }
    const QStringList words = stemsOf(action.text);
    QList<int> holding;
    for (int i = 0; i < recipe.size() && !words.empty(); ++i) {
        const QStringList stems = stemsOf(recipe[i]);
        if (std::ranges::all_of(words, [&](const QString& word) { return stems.contains(word); })) {
            holding << i + 1;
        }
    }
    action.step = holding.size() == 1 ? holding.front() : 0;
    return action;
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

QString detailedText(const Action& action) {
    if (action.kind == Action::Kind::Action) {
        return currentText(action);
    }
    QString details = nameOf(action.kind);
    if (action.step > 0) {
        details += ' ' + QString::number(action.step);
    }
    if (action.outcome != Action::Outcome::Unknown) {
        details += ", " + nameOf(action.outcome);
    }
    return currentText(action) + " [" + details + ']';
}

QString pointsText(const Trajectory& trajectory) {
    QStringList points;
    for (const auto& [time, centre] : trajectory.points) {
        points << fill(QString("[%1, %2, %3]"), decimal(toSeconds(time), 2), decimal(centre.x(), 3),
                       decimal(centre.y(), 3));
    }
    return points.join(", ");
}

bool isInstant(const Action& action) {
    return action.range.empty() &&
           (action.kind == Action::Kind::Narration || action.kind == Action::Kind::Bystander);
}

bool happensIn(TimeRange action, TimeRange range) {
    return action.empty() ? range.contains(action.start) : action.overlaps(range);
}

bool isBlanked(TimeRange action, const Video& video) {
    return std::ranges::any_of(video.redacted, [&](TimeRange span) {
        return span.contains(action.start) && action.end <= span.end;
    });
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
        const bool current = happensIn(action.range, context.range);
        if ((!current && action.range.end <= start - labels.rules.context) ||
            isBlanked(action.range, labels.video)) {
            continue;
        }
        (current                     ? context.current
         : action.range.start >= end ? context.future
                                     : context.past)
            .push_back(numbered(action, labels.recipe));
        if (current) {
            const TimeRange inside = action.range.clampedTo(context.range);
            TimeRange& range = context.current.back().range;
            range = {toHundredths(inside.start - start), toHundredths(inside.end - start)};
            if (isInstant(action) && range.start >= end - start) { // Rounded out of its clip.
                range = {range.start - 10ms, range.start - 10ms};
            }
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
