#include "core/instruct/text_basis.h"

#include "core/instruct/claims.h"
#include "core/instruct/phrases.h"

#include <QLineF>

namespace eagle {
namespace {

bool containsAll(const QStringList& stems, const QStringList& wanted) {
    return !wanted.empty() &&
           std::ranges::all_of(wanted, [&](const QString& stem) { return stems.contains(stem); });
}

/// The words of a label must stand close together: "opens the drawer and closes the fridge" does
/// not speak of "open fridge".
bool wordsAction(const QStringList& stems, const Action& action) {
    const QStringList wanted = stemsOf(action.text);
    for (qsizetype i = 0; i < stems.size(); ++i) {
        if (wanted.contains(stems[i]) && containsAll(stems.mid(i, wanted.size() + 1), wanted)) {
            return true;
        }
    }
    return false;
}

/// A step or a narration is a sentence, which nobody repeats word for word.
bool wordsMostOf(const QStringList& stems, const Action& action) {
    const QStringList wanted = stemsOf(action.text);
    const auto found =
        std::ranges::count_if(wanted, [&](const QString& stem) { return stems.contains(stem); });
    return action.kind != Action::Kind::Action && found >= 2 &&
           (2 * found > wanted.size() || (found >= 3 && stems.contains(wanted.front())));
}

bool names(const QStringList& stems, const Track& track) {
    return std::ranges::any_of(track.label.split('/'), [&](const QString& name) {
        const QStringList wanted = stemsOf(name);
        return !wanted.empty() && !std::ranges::search(stems, wanted).empty();
    });
}

class TextBasis {
public:
    TextBasis(const Pair& pair, const Labels& labels, const ClipContext& context)
        : labels_(labels), context_(context), stems_(stemsOf(pair.question + ". " + pair.answer)),
          claims_(claimsIn(pair.question + '\n' + pair.answer)) {
        addActions();
        addTracks();
        addProcedure();
    }

    QList<Fact> facts;

private:
    using Kind = Fact::Kind;

    void add(const Fact& fact) {
        if (!facts.contains(fact)) {
            facts << fact;
        }
    }

    TimeRange inVideo(TimeRange range) const {
        return {range.start + context_.range.start, range.end + context_.range.start};
    }

    void addActions() {
        const auto near = [](Time a, Time b) { return std::chrono::abs(a - b) <= 100ms; };
        const auto isTime = [](const Claim& claim) { return claim.time && !claim.point; };
        const bool timed = std::ranges::any_of(claims_, isTime);
        for (const Action& action : context_.current) {
            const bool sameTimes = std::ranges::any_of(claims_, [&](const Claim& claim) {
                return isTime(claim) && !claim.time->empty() &&
                       near(claim.time->start, action.range.start) &&
                       near(claim.time->end, action.range.end);
            });
            if (sameTimes || wordsAction(stems_, action) || wordsMostOf(stems_, action)) {
                add({timed ? Kind::Action : Kind::Wording, action.id.value});
                actionStems_ += stemsOf(action.text);
            }
        }
        for (const auto* actions : {&context_.past, &context_.future}) {
            for (const Action& action : *actions) {
                if (!containsAll(actionStems_, stemsOf(action.text)) &&
                    (wordsAction(stems_, action) || wordsMostOf(stems_, action))) {
                    add({Kind::Wording, action.id.value});
                    actionStems_ += stemsOf(action.text);
                }
            }
        }
    }

    void addProcedure() {
        const auto says = [&](const char* words) {
            return std::ranges::any_of(stemsOf(words),
                                       [&](const QString& stem) { return stems_.contains(stem); });
        };
        bool steps = !labels_.video.skippedSteps.empty();
        for (const Action& action : context_.current) {
            steps = steps || action.kind == Action::Kind::Step;
            if (action.kind == Action::Kind::Step &&
                says("step correct correctly incorrect incorrectly properly wrong wrongly mistake "
                     "error")) {
                add({Kind::Step, action.id.value});
            }
        }
        if (steps && says("skip miss omit forget")) {
            add({Kind::Skipped});
        }
        if (const QString& task = labels_.video.task;
            !task.isEmpty() && (says("task recipe goal") || containsAll(stems_, stemsOf(task)))) {
            add({Kind::Task});
        }
    }

    void addTracks() {
        std::vector<const Track*> named;
        for (const Trajectory& trajectory : context_.trajectories) {
            if (const Track* track = labels_.find(trajectory.track); names(stems_, *track)) {
                named.push_back(track);
            }
        }
        const bool points = std::ranges::any_of(
            claims_, [](const Claim& claim) { return claim.point.has_value(); });
        if (!points) {
            // "takes the knife" speaks of an action, and not of where the knife is.
            std::erase_if(named, [&](const Track* track) { return names(actionStems_, *track); });
        }
        const TimeRange wholeClip{context_.range.start,
                                  labels_.rules.samples(context_.range).back()};
        const auto firstTimed = std::ranges::find_if(
            claims_, [](const Claim& claim) { return claim.time.has_value(); });
        for (const Claim& claim : claims_) {
            if (claim.point.has_value() != points) {
                continue;
            }
            const auto time = claim.time                    ? claim.time
                              : firstTimed != claims_.end() ? firstTimed->time
                                                            : std::nullopt;
            const TimeRange when = time ? inVideo(*time) : wholeClip;
            for (const Track* track : claim.point ? pointedAt(*claim.point, when, named) : named) {
                add({Kind::Path, track->id.value, when});
            }
        }
        if (claims_.empty()) {
            for (const Track* track : named) {
                add({Kind::Path, track->id.value, wholeClip});
            }
        }
        // Other words than the labels', as in "grabs the blade at 6 s", rest on what happens then.
        if (facts.empty() && !points) {
            for (const Claim& claim : claims_) {
                for (const Action& action : context_.current) {
                    if (happensIn(action.range, {claim.time->start, claim.time->end + 1us})) {
                        add({Kind::Action, action.id.value});
                    }
                }
            }
        }
    }

    /// The track that the point lies on, among the named ones if there are any; else all the named.
    std::vector<const Track*> pointedAt(QPointF point, TimeRange when,
                                        const std::vector<const Track*>& named) const {
        const Track* nearest = nullptr;
        double least = 0.1;
        for (const Trajectory& trajectory : context_.trajectories) {
            const Track* track = labels_.find(trajectory.track);
            std::vector centres{trustedCentre(*track, when.start, labels_.footage)};
            for (const Trajectory::Point& sample : trajectory.points) {
                if (when.contains(sample.time + context_.range.start)) {
                    centres.emplace_back(sample.centre);
                }
            }
            for (const auto& centre : centres) {
                if (centre && QLineF(*centre, point).length() < least &&
                    (named.empty() || std::ranges::count(named, track) > 0)) {
                    least = QLineF(*centre, point).length();
                    nearest = track;
                }
            }
        }
        return nearest ? std::vector{nearest} : named;
    }

    const Labels& labels_;
    const ClipContext& context_;
    QStringList stems_;
    std::vector<Claim> claims_;
    QStringList actionStems_;
};

} // namespace

QList<Fact> basisFromText(const Pair& pair, const Labels& labels, const ClipContext& context) {
    return context.range.empty() ? QList<Fact>() : TextBasis(pair, labels, context).facts;
}

} // namespace eagle
