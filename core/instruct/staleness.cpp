#include "core/instruct/staleness.h"

#include "core/instruct/phrases.h"
#include "core/instruct/text_basis.h"

#include <cmath>

namespace eagle {
namespace {

const Action* actionIn(const std::vector<Action>& actions, std::int64_t id) {
    const auto found = std::ranges::find(actions, ActionId{id}, &Action::id);
    return found == actions.end() ? nullptr : &*found;
}

void addWords(Digest& digest, const Action* action) {
    digest << (action ? action->text : QString());
    // These change how a sentence speaks of it. A plain action's digest has never had them.
    if (action && action->kind != Action::Kind::Action) {
        digest << static_cast<int>(action->kind) << (action->outcome == Action::Outcome::Wrong);
    }
}

void addTimed(Digest& digest, const Action& action) {
    addWords(digest, &action);
    digest << action.range.start.count() << action.range.end.count();
}

void addPath(Digest& digest, const Fact& fact, const Labels& labels, const ClipContext& context) {
    const Track* track = labels.find(TrackId{fact.subject});
    if (!track) {
        return;
    }
    digest << track->label;
    std::set<Time> times{fact.range.start, fact.range.end};
    for (const Time sample : labels.rules.samples(context.range)) {
        if (fact.range.contains(sample)) {
            times.insert(sample);
        }
    }
    for (const Time time : times) {
        const QPointF centre =
            trustedCentre(*track, time, labels.footage).value_or(QPointF(-1, -1));
        digest << std::llround(centre.x() * 1000) << std::llround(centre.y() * 1000);
    }
}

void addFact(Digest& digest, const Fact& fact, const Labels& labels, const ClipContext& context) {
    using Kind = Fact::Kind;
    const Action* subject = actionIn(context.current, fact.subject);
    switch (fact.kind) {
    case Kind::Action:
        if (subject) {
            addTimed(digest, *subject);
        }
        break;
    case Kind::Wording:
        for (const auto* actions : {&context.past, &context.current, &context.future}) {
            addWords(digest, actionIn(*actions, fact.subject));
        }
        break;
    case Kind::Occurrences:
        for (const Action& action :
             subject ? occurrencesOf(subject->text, context) : std::vector<Action>()) {
            addTimed(digest, action);
        }
        break;
    case Kind::ActionsIn:
        for (const Action& action : context.current) {
            if (happensIn(action.range, {fact.range.start - context.range.start,
                                         fact.range.end - context.range.start})) {
                addTimed(digest, action);
            }
        }
        break;
    case Kind::Order:
        for (const Action& action : context.current) {
            addWords(digest, &action);
        }
        break;
    case Kind::Successor:
        addWords(digest, successorOf({fact.subject}, context));
        break;
    case Kind::Previous:
        addWords(digest, previousAction(context));
        break;
    case Kind::Next:
        addWords(digest, context.future.empty() ? nullptr : &context.future.front());
        break;
    case Kind::Path:
        addPath(digest, fact, labels, context);
        break;
    case Kind::Objects: {
        std::set<QString> inView;
        for (const Trajectory& trajectory : context.trajectories) {
            inView.insert(trajectory.label);
        }
        for (const QString& label : inView) {
            digest << label;
        }
        break;
    }
    case Kind::Step:
        if (subject) {
            addWords(digest, subject);
            digest << subject->step << static_cast<int>(subject->outcome);
        }
        break;
    case Kind::Task:
        digest << labels.video.task;
        break;
    case Kind::Skipped:
        digest << labels.video.skippedSteps.join('\n');
        break;
    }
}

} // namespace

std::vector<Action> occurrencesOf(const QString& text, const ClipContext& context) {
    const QString wording = wordingOf(text);
    std::vector<Action> same;
    std::ranges::copy_if(context.current, std::back_inserter(same), [&](const Action& action) {
        return action.text == text || wordingOf(action.text) == wording;
    });
    return same;
}

const Action* previousAction(const ClipContext& context) {
    const auto last = std::ranges::max_element(
        context.past, {}, [](const Action& action) { return action.range.end; });
    return last == context.past.end() ? nullptr : &*last;
}

const Action* successorOf(ActionId action, const ClipContext& context) {
    const Action* found = actionIn(context.current, action.value);
    return found && found != &context.current.back() ? found + 1 : nullptr;
}

std::int64_t digestOf(const QList<Fact>& basis, const Labels& labels, const ClipContext& context) {
    Digest digest;
    for (const Fact& fact : basis) {
        addFact(digest << static_cast<int>(fact.kind), fact, labels, context);
    }
    return digest.value();
}

std::int64_t wordsDigestOf(const QList<Fact>& basis, const Labels& labels,
                           const ClipContext& context) {
    using Kind = Fact::Kind;
    Digest digest;
    std::set<std::int64_t> timed;
    for (const Fact& fact : basis) {
        if (fact.kind == Kind::Action) {
            timed.insert(fact.subject);
        } else if (fact.kind == Kind::Path) {
            const Track* track = labels.find(TrackId{fact.subject});
            digest << (track ? track->label : QString());
        } else {
            addFact(digest, fact, labels, context);
        }
    }
    for (const Action& action : context.current) {
        if (timed.contains(action.id.value)) {
            addWords(digest, &action);
        }
    }
    return digest.value();
}

bool isStale(const Pair& pair, const Labels& labels, const ClipContext& context) {
    return pair.digest != digestOf(pair.basis, labels, context);
}

bool isStale(const Pair& pair, const Labels& labels) {
    return isStale(pair, labels, clipContext(labels, pair.clip));
}

std::set<PairId> stalePairs(const Labels& labels) {
    std::set<PairId> stale;
    ClipContext context{-1};
    for (const Pair& pair : labels.pairs) {
        if (pair.clip != context.clip) {
            context = clipContext(labels, pair.clip);
        }
        if (isStale(pair, labels, context)) {
            stale.insert(pair.id);
        }
    }
    return stale;
}

void markFresh(Pair& pair, const Labels& labels, const ClipContext& context) {
    // A template's facts are exact while their subjects last. After a merge or a split, the text
    // may speak of another track than it was written from.
    if (pair.writer != templateWriter || isStale(pair, labels, context)) {
        for (const Fact& fact : basisFromText(pair, labels, context)) {
            if (!pair.basis.contains(fact)) {
                pair.basis << fact;
            }
        }
    }
    pair.digest = digestOf(pair.basis, labels, context);
    pair.wordsDigest = wordsDigestOf(pair.basis, labels, context);
}

} // namespace eagle
