#include "core/instruct/templates.h"

#include "core/domain/text.h"
#include "core/instruct/phrases.h"
#include "core/instruct/staleness.h"

#include <QLineF>

#include <ranges>

namespace eagle {
namespace {

enum PairType {
    Description,
    Detailed,
    Localization,
    Reasoning,
    Anticipation,
    CrossReference,
    Objects
};
using Wordings = std::initializer_list<const char*>;

QString secondsWords(Time time) {
    return decimal(toSeconds(time), 2);
}

QString pointWords(QPointF point) {
    return fill(QString("(%1, %2)"), decimal(point.x(), 3), decimal(point.y(), 3));
}

QString regionWords(QPointF point) {
    static const QStringList regions{"upper left", "top",    "upper right",
                                     "left",       "middle", "right",
                                     "lower left", "bottom", "lower right"};
    const auto third = [](double share) { return std::clamp(int(share * 3), 0, 2); };
    return regions[3 * third(point.y()) + third(point.x())];
}

QString motionWords(std::span<const Trajectory::Point> run) {
    constexpr double noticeable = 0.08;
    const QPointF shift = run.back().centre - run.front().centre;
    QStringList ways;
    if (std::abs(shift.x()) > noticeable) {
        ways << (shift.x() > 0 ? "to the right" : "to the left");
    }
    if (std::abs(shift.y()) > noticeable) {
        ways << (shift.y() > 0 ? "down" : "up");
    }
    if (!ways.empty()) {
        return "the movement is " + listed(ways);
    }
    const bool still = std::ranges::all_of(run, [&](const auto& point) {
        return QLineF(point.centre, run.front().centre).length() < 1.5 * noticeable;
    });
    return still ? "the position hardly changes" : "the movement ends near where it began";
}

class ClipWriter {
public:
    ClipWriter(const Labels& labels, int clip)
        : labels_(labels), context_(clipContext(labels, clip)) {
        // Too little of it is in the clip to ask about.
        const auto isSliver = [this](const Action& action) {
            return !action.range.empty() && action.range.length() < 400ms &&
                   (action.range.start == 0s || action.range.end >= context_.range.length());
        };
        for (const Action& action : context_.current) {
            if (const auto same = occurrencesOf(action.text, context_);
                same.front().id == action.id && !std::ranges::all_of(same, isSliver)) {
                distinct_.push_back(same);
            }
        }
        std::ranges::sort(distinct_, {}, [&](const auto& same) { return luck(same.front().name); });
        for (const Trajectory& trajectory : context_.trajectories) {
            // "The spoon" would be ambiguous with two in view.
            const auto alike = [&](const Trajectory& other) {
                return objectPhrase(other.label) == objectPhrase(trajectory.label);
            };
            if (std::ranges::count_if(context_.trajectories, alike) == 1) {
                objects_.push_back(&trajectory);
            }
        }
        std::ranges::sort(objects_, {},
                          [&](const Trajectory* object) { return luck(object->name); });

        describe();
        localise();
        tellWhatHappensAt();
        tellWhatFollows();
        tellPastAndFuture();
        compare();
        placeObjectInAction();
        listObjects();
        placeObject();
        followObject();
    }

    QList<Pair> pairs;

private:
    using Kind = Fact::Kind;

    /// A number that depends on the clip and on `about` alone, so that choices survive other edits.
    std::uint64_t luck(const QString& about) const {
        return Id<void>::of(labels_.video.name, context_.clip, about).value;
    }

    /// Fills %1, %2... of one of the wordings, which need not use them all.
    QString say(const QString& about, Wordings wordings, const QStringList& values = {}) const {
        const QString pattern = wordings.begin()[luck(about) % wordings.size()];
        QString text;
        for (qsizetype i = 0; i < pattern.size(); ++i) {
            text +=
                pattern[i] == u'%' ? values[pattern[++i].digitValue() - 1] : QString(pattern[i]);
        }
        return text;
    }

    void add(PairType type, const QString& slot, Wordings questions, Wordings answers,
             const QStringList& values, QList<Fact> basis) {
        Pair pair{.name = fill(QString("%1-%2-%3"), labels_.video.name, context_.clip, slot),
                  .clip = context_.clip,
                  .position = pairs.size(),
                  .type = pairTypes()[type],
                  .question = say(slot + '?', questions, values),
                  .answer = say(slot, answers, values),
                  .writer = templateWriter,
                  .basis = std::move(basis)};
        pair.id = PairId::of(pair.name);
        pair.answer[0] = pair.answer[0].toUpper();
        pair.digest = digestOf(pair.basis, labels_, context_);
        pairs << pair;
    }

    static QString slotFor(const char* kind, const QString& subject) {
        return kind + visibleName('-', Id<void>::of(subject)).left(6);
    }
    static QString does(const Action& action) { return ActionPhrase::of(action.text).present; }
    static QString toDo(const Action& action) { return ActionPhrase::of(action.text).base; }

    QString when(const Action& action) const {
        const QStringList ends{secondsWords(action.range.start), secondsWords(action.range.end)};
        return action.range.empty()
                   ? fill(QString("at %1 seconds"), ends[0])
                   : say(action.name, {"from %1 to %2 seconds", "between %1 and %2 seconds"}, ends);
    }

    Fact pathOf(const Trajectory& object, Time from, Time to) const {
        return {Kind::Path,
                object.track.value,
                {context_.range.start + from, context_.range.start + to}};
    }

    std::vector<Action> onceOnly() const {
        std::vector<Action> actions;
        for (const auto& same : distinct_) {
            if (same.size() == 1) {
                actions.push_back(same.front());
            }
        }
        return actions;
    }

    void describe() {
        if (context_.current.empty()) {
            return;
        }
        QStringList deeds;
        QStringList sentences;
        for (const Action& action : context_.current) {
            if (deeds.empty() || deeds.back() != does(action)) {
                deeds << does(action);
            }
            QString sentence = sentences.empty()
                                   ? say("first", {"The person %1 %2.", "%2, the person %1."},
                                         {does(action), when(action)})
                                   : say(action.name + '.',
                                         {"%2, the person %1.", "The person %1 %2.",
                                          "%2, the wearer of the camera %1."},
                                         {does(action), when(action)});
            sentence[0] = sentence[0].toUpper();
            sentences << sentence;
        }
        add(Description, "summary",
            {"What happens in this video?", "Can you briefly summarize what the person does?",
             "Describe the video in one sentence.", "What is the person wearing the camera doing?"},
            {"The person %1.", "In this clip, the person %1.",
             "The video shows a first-person view in which the person %1."},
            {listed(deeds)}, {{Kind::Order}});
        if (context_.current.size() > 1) {
            add(Detailed, "details",
                {"Describe the sequence of events in detail, with their times.",
                 "Can you give a detailed, timed account of what the person does?",
                 "Walk me through the video step by step, and say when each step happens."},
                {"%1"}, {sentences.join(' ')}, {{Kind::ActionsIn, 0, context_.range}});
        }
    }

    void localise() {
        for (const auto& same :
             std::span(distinct_).first(std::min<std::size_t>(distinct_.size(), 2))) {
            QStringList times;
            Action spell = same.front();
            for (const Action& action : same) { // Labels that overlap speak of one stretch of time.
                if (action.range.start > spell.range.end) {
                    times << when(std::exchange(spell, action));
                }
                spell.range.end = std::max(spell.range.end, action.range.end);
            }
            times << when(spell);
            add(Localization, slotFor("when", same.front().name),
                {"When does the person %1?", "At what time in the video does the person %1?",
                 "During which seconds does the person %1?"},
                {"The person %2 %3.", "This happens %3.", "In this clip, the person %2 %3."},
                {toDo(same.front()), does(same.front()), listed(times)},
                {{Kind::Occurrences, same.front().id.value}});
        }
    }

    void tellWhatHappensAt() {
        if (distinct_.empty()) {
            return;
        }
        const Action& action = distinct_.back().front();
        const Time moment = (action.range.start + action.range.end) / 2 / 100ms * 100ms;
        const TimeRange instant{moment, moment + 1us};
        QStringList deeds;
        for (const Action& each : context_.current) {
            if (happensIn(each.range, instant)) {
                deeds << does(each) + ' ' + when(each);
            }
        }
        if (!deeds.empty()) {
            add(Localization, slotFor("at", action.name),
                {"What is the person doing at %1 seconds?", "What is going on at %1 seconds?"},
                {"The person %2.", "That moment falls in the time when the person %2."},
                {secondsWords(moment), listed(deeds)},
                {{Kind::ActionsIn,
                  0,
                  {context_.range.start + instant.start, context_.range.start + instant.end}}});
        }
    }

    void tellWhatFollows() {
        for (const Action& action : onceOnly()) {
            if (const Action* next = successorOf(action.id, context_);
                next && next->range.start >= action.range.end) {
                add(Reasoning, slotFor("after", action.name),
                    {"The person %1. What do they do after that?",
                     "What happens next after the person %1?"},
                    {"The person %1 %2, and then %3 %4.",
                     "After the person %1 %2, the next step comes %4, when the person %3."},
                    {does(action), when(action), does(*next), when(*next)},
                    {{Kind::Occurrences, action.id.value},
                     {Kind::Successor, action.id.value},
                     {Kind::Action, next->id.value}});
                return;
            }
        }
    }

    void tellPastAndFuture() {
        if (context_.current.empty()) { // Nothing in the clip would let a viewer tell.
            return;
        }
        if (const Action* previous = previousAction(context_)) {
            add(Reasoning, "before",
                {"What was most likely the last step finished before this clip?",
                 "Which step probably led up to what the video shows?"},
                {"Most likely, the last step before the clip was to %1.",
                 "The step that came before it was probably to %1."},
                {toDo(*previous)}, {{Kind::Previous}});
        }
        if (!context_.future.empty()) {
            const Action& last = context_.current.back();
            const bool goesOn = toDo(last) == toDo(context_.future.front());
            add(Anticipation, "next",
                {"What will the person probably do after this clip?",
                 "What is the most likely next step once the video ends?",
                 "Predict the person's next action."},
                {"The person will probably %1.", "The most likely next step is to %1."},
                {goesOn ? "continue to " + toDo(last) : toDo(context_.future.front())},
                goesOn ? QList<Fact>{{Kind::Next}, {Kind::Wording, last.id.value}}
                       : QList<Fact>{{Kind::Next}});
        }
    }

    void compare() {
        const std::vector<Action> once = onceOnly();
        for (std::size_t i = 1; i < once.size(); ++i) {
            const auto& [first, second] =
                std::minmax(once[0], once[i], [](const Action& a, const Action& b) {
                    return a.range.start < b.range.start;
                });
            if (first.range.end <= second.range.start && first.range.start < second.range.start) {
                add(CrossReference, slotFor("order", once[0].name),
                    {"Which comes first: the person %1, or the person %2?",
                     "The person %1 and also %2. How are the two related in time?"},
                    {"First the person %3 %4. Later, %6, the person %5.",
                     "The person %3 %4, before the person %5 %6."},
                    {does(once[0]), does(once[i]), does(first), when(first), does(second),
                     when(second)},
                    {{Kind::Occurrences, first.id.value}, {Kind::Occurrences, second.id.value}});
                return;
            }
        }
    }

    void placeObjectInAction() {
        for (const Action& action : onceOnly()) {
            const QStringList words = stemsOf(action.text);
            for (const Trajectory* object : objects_) {
                const QStringList name = stemsOf(object->label.section('/', 0, 0));
                const auto during = std::ranges::find_if(object->points, [&](const auto& point) {
                    return action.range.contains(point.time);
                });
                if (during != object->points.end() && !name.empty() &&
                    !std::ranges::search(words, name).empty()) {
                    add(CrossReference, slotFor("during", action.name),
                        {"Where can %1 be seen while the person %2?",
                         "When the person %2, where in the frame can I find %1?"},
                        {"The person %2 %3. At %4 seconds, %1 can be seen at %5.",
                         "That happens %3. During it, %1 can be seen at %5 at %4 seconds."},
                        {objectPhrase(object->label), does(action), when(action),
                         secondsWords(during->time), pointWords(during->centre)},
                        {{Kind::Occurrences, action.id.value},
                         pathOf(*object, during->time, during->time)});
                    return;
                }
            }
        }
    }

    void listObjects() {
        QStringList names;
        for (const Trajectory& trajectory : context_.trajectories) {
            names << objectPhrase(trajectory.label);
        }
        names.removeDuplicates();
        if (names.size() > 1) {
            add(Objects, "objects",
                {"What can be seen in this video?", "Name some of the things that are in view."},
                {"Among the things in view are %1.", "The video shows %1."}, {listed(names)},
                {{Kind::Objects}});
        }
    }

    void placeObject() {
        if (objects_.empty()) {
            return;
        }
        const Trajectory& object = *objects_.front();
        const auto& point = *std::ranges::min_element(
            object.points, {}, [&](const auto& each) { return luck(secondsText(each.time)); });
        add(Objects, slotFor("where", object.name),
            {"Where can %1 be seen at %2 seconds?", "Give the position of %1 at %2 seconds."},
            {"At %2 seconds, %1 can be seen at %3, in the %4 part of the frame.",
             "%1 can be found at %3 at %2 seconds, in the %4 part of the frame."},
            {objectPhrase(object.label), secondsWords(point.time), pointWords(point.centre),
             regionWords(point.centre)},
            {pathOf(object, point.time, point.time)});
    }

    void followObject() {
        for (const Trajectory* object : objects_ | std::views::reverse) {
            const auto& points = object->points;
            std::span<const Trajectory::Point> longest;
            for (auto from = points.begin(), to = from; to != points.end(); ++to) {
                from = to != from && to->time - to[-1].time > labels_.rules.sampleEvery ? to : from;
                longest = to + 1 - from > std::ssize(longest) ? std::span(from, to + 1) : longest;
            }
            if (longest.size() < 3) {
                continue;
            }
            const auto run = longest.first(std::min<std::size_t>(longest.size(), 7));
            QStringList stops;
            for (const auto& point : {run.front(), run[run.size() / 2], run.back()}) {
                stops << fill(QString("%1 at %2 seconds"), pointWords(point.centre),
                              secondsWords(point.time));
            }
            add(Objects, slotFor("path", object->name),
                {"How does the position of %1 change between %2 and %3 seconds?",
                 "Trace the path of %1 from %2 to %3 seconds."},
                {"The path of %1 runs from %4, through %5, to %6. Within the frame, %7.",
                 "It starts at %4, passes %5, and ends at %6, so in the frame %7."},
                QStringList{objectPhrase(object->label), secondsWords(run.front().time),
                            secondsWords(run.back().time)} +
                        stops
                    << motionWords(run),
                {pathOf(*object, run.front().time, run.back().time)});
            return;
        }
    }

    const Labels& labels_;
    ClipContext context_;
    std::vector<std::vector<Action>>
        distinct_; ///< The clip's actions by wording, in a seeded order.
    std::vector<const Trajectory*> objects_;
};

} // namespace

QList<Pair> templatePairs(const Labels& labels, int clip) {
    return ClipWriter(labels, clip).pairs;
}

const QStringList& pairTypes() {
    static const QStringList types{
        "description",  "detailed_description", "event_localization", "temporal_reasoning",
        "anticipation", "cross_referencing",    "object_verification"};
    return types;
}

} // namespace eagle
