#include "core/instruct/pair_writer.h"
#include "core/instruct/staleness.h"

namespace eagle {
namespace {

bool isBystanders(const Action& action) {
    return action.kind == Action::Kind::Bystander;
}

/// Whether something unlabelled may lie between two times of the video.
bool isRedactedBetween(const PairWriter& w, Time from, Time to) {
    return std::ranges::any_of(w.labels.video.redacted,
                               [&](TimeRange span) { return span.overlaps({from, to}); });
}

void summarise(PairWriter& w) {
    QStringList deeds;
    for (const Action& action : w.context.current) {
        if (!isBystanders(action) && (deeds.empty() || deeds.back() != does(action))) {
            deeds << does(action);
        }
    }
    if (!deeds.empty()) {
        w.add(PairType::Description, "summary",
              {"What happens in this video?", "Can you briefly summarize what the person does?",
               "Describe the video in one sentence.",
               "What is the person wearing the camera doing?"},
              {"The person %1.", "In this clip, the person %1.",
               "The video shows a first-person view in which the person %1."},
              {listed(deeds)}, {{Fact::Kind::Order}});
    }
}

void describe(PairWriter& w) {
    QStringList sentences;
    for (const Action& action : w.context.current) {
        const QStringList values{clauseOf(action), w.when(action), does(action)};
        sentences << capitalised(
            sentences.empty() || isBystanders(action)
                ? w.say("first", {"%1 %2.", "%2, %1."}, values)
                : w.say(action.name + '.',
                        {"%2, %1.", "%1 %2.", "%2, the wearer of the camera %3."}, values));
    }
    if (sentences.size() > 1) {
        w.add(PairType::Detailed, "details",
              {"Describe the sequence of events in detail, with their times.",
               "Can you give a detailed, timed account of what the person does?",
               "Walk me through the video step by step, and say when each step happens."},
              {"%1"}, {sentences.join(' ')}, {{Fact::Kind::ActionsIn, 0, w.context.range}});
    }
}

void localise(PairWriter& w) {
    for (const auto& same :
         std::span(w.distinct).first(std::min<std::size_t>(w.distinct.size(), 2))) {
        QStringList times;
        Action spell = same.front();
        for (const Action& action : same) { // Labels that overlap speak of one stretch of time.
            if (action.range.start > spell.range.end) {
                times << w.when(std::exchange(spell, action));
            }
            spell.range.end = std::max(spell.range.end, action.range.end);
        }
        times << w.when(spell);
        w.add(PairType::Localization, slotFor("when", same.front().name),
              {"When does the person %1?", "At what time in the video does the person %1?",
               same.front().range.empty() ? "At which moment does the person %1?"
                                          : "During which seconds does the person %1?"},
              {"The person %2 %3.", "This happens %3.", "In this clip, the person %2 %3."},
              {toDo(same.front()), does(same.front()), listed(times)},
              {{Fact::Kind::Occurrences, same.front().id.value}});
    }
}

void tellWhatHappensAt(PairWriter& w) {
    if (w.distinct.empty()) {
        return;
    }
    const Action& action = w.distinct.back().front();
    const Time moment = action.range.empty()
                            ? action.range.start
                            : (action.range.start + action.range.end) / 2 / 100ms * 100ms;
    QStringList deeds;
    for (const Action& each : w.context.current) {
        if (!isBystanders(each) && happensIn(each.range, {moment, moment + 1us})) {
            deeds << does(each) + ' ' + w.when(each);
        }
    }
    deeds.removeDuplicates();
    const Time inVideo = w.context.range.start + moment;
    if (!deeds.empty()) {
        w.add(PairType::Localization, slotFor("at", action.name),
              {"What is the person doing at %1 seconds?", "What is going on at %1 seconds?"},
              {"The person %2.",
               action.range.empty() || action.range.length() >= w.context.range.length()
                   ? "The person %2."
                   : "That moment falls in the time when the person %2."},
              {secondsWords(moment), listed(deeds)},
              {{Fact::Kind::ActionsIn, 0, {inVideo, inVideo + 1us}}});
    }
}

void tellWhatFollows(PairWriter& w) {
    for (const Action& action : w.onceOnly()) {
        if (const Action* next = successorOf(action.id, w.context);
            next && !isBystanders(*next) && next->range.start >= action.range.end &&
            next->range.start > action.range.start) {
            w.add(PairType::Reasoning, slotFor("after", action.name),
                  {"The person %1. What do they do after that?",
                   "What happens next after the person %1?"},
                  {"The person %1 %2, and then %3 %4.",
                   "After the person %1 %2, the next step comes %4, when the person %3."},
                  {does(action), w.when(action), does(*next), w.when(*next)},
                  {{Fact::Kind::Occurrences, action.id.value},
                   {Fact::Kind::Successor, action.id.value},
                   {Fact::Kind::Action, next->id.value}});
            return;
        }
    }
}

void tellPastAndFuture(PairWriter& w) {
    if (w.context.current.empty()) { // Nothing in the clip would let a viewer tell.
        return;
    }
    if (const Action* previous = previousAction(w.context);
        previous && !isBystanders(*previous) &&
        !isRedactedBetween(w, previous->range.end, w.context.range.start)) {
        w.add(PairType::Reasoning, "before",
              {"What was most likely the last step finished before this clip?",
               "Which step probably led up to what the video shows?"},
              {"Most likely, the last step before the clip was to %1.",
               "The step that came before it was probably to %1."},
              {toDo(*previous)}, {{Fact::Kind::Previous}});
    }
    if (!w.context.future.empty() && !isBystanders(w.context.future.front()) &&
        !isRedactedBetween(w, w.context.range.end, w.context.future.front().range.start)) {
        const Action& last = w.context.current.back();
        const bool goesOn = toDo(last) == toDo(w.context.future.front());
        w.add(PairType::Anticipation, "next",
              {"What will the person probably do after this clip?",
               "What is the most likely next step once the video ends?",
               "Predict the person's next action."},
              {"The person will probably %1.", "The most likely next step is to %1."},
              {goesOn ? "continue to " + toDo(last) : toDo(w.context.future.front())},
              goesOn ? QList<Fact>{{Fact::Kind::Next}, {Fact::Kind::Wording, last.id.value}}
                     : QList<Fact>{{Fact::Kind::Next}});
    }
}

void compare(PairWriter& w) {
    const std::vector<Action> once = w.onceOnly();
    for (std::size_t i = 1; i < once.size(); ++i) {
        const auto& [first, second] =
            std::minmax(once[0], once[i], [](const Action& a, const Action& b) {
                return a.range.start < b.range.start;
            });
        if (first.range.end <= second.range.start && first.range.start < second.range.start) {
            w.add(PairType::CrossReference, slotFor("order", once[0].name),
                  {"Which comes first: the person %1, or the person %2?",
                   "The person %1 and also %2. How are the two related in time?"},
                  {"First the person %3 %4. Later, %6, the person %5.",
                   "The person %3 %4, before the person %5 %6."},
                  {does(once[0]), does(once[i]), does(first), w.when(first), does(second),
                   w.when(second)},
                  {{Fact::Kind::Occurrences, first.id.value},
                   {Fact::Kind::Occurrences, second.id.value}});
            return;
        }
    }
}

void tellOfOthers(PairWriter& w) {
    QStringList sentences;
    for (const Action& action : w.context.current) {
        if (isBystanders(action)) {
            sentences << capitalised(w.when(action) + ", " + clauseOf(action) + '.');
        }
    }
    if (!sentences.empty()) {
        w.add(PairType::Description, "others",
              {"What happens that the person wearing the camera does not do?",
               "Apart from the camera's wearer, who does something in this video, and when?"},
              {"%1"}, {sentences.join(' ')}, {{Fact::Kind::ActionsIn, 0, w.context.range}});
    }
}

} // namespace

void writeActionPairs(PairWriter& writer) {
    summarise(writer);
    describe(writer);
    localise(writer);
    tellWhatHappensAt(writer);
    tellWhatFollows(writer);
    tellPastAndFuture(writer);
    compare(writer);
    tellOfOthers(writer);
}

} // namespace eagle
