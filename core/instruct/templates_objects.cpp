#include "core/instruct/pair_writer.h"

#include <QLineF>

#include <ranges>

namespace eagle {
namespace {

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

Fact pathOf(const PairWriter& w, const Trajectory& object, Time from, Time to) {
    const Time start = w.context.range.start;
    return {Fact::Kind::Path, object.track.value, {start + from, start + to}};
}

void placeObjectInAction(PairWriter& w) {
    for (const Action& action : w.onceOnly()) {
        const QStringList words = stemsOf(action.text);
        for (const Trajectory* object : w.objects) {
            const QStringList name = stemsOf(object->label.section('/', 0, 0));
            const auto during = std::ranges::find_if(object->points, [&](const auto& point) {
                return action.range.contains(point.time);
            });
            if (during != object->points.end() && !name.empty() &&
                !std::ranges::search(words, name).empty()) {
                w.add(PairType::CrossReference, slotFor("during", action.name),
                      {"Where can %1 be seen while the person %2?",
                       "When the person %2, where in the frame can I find %1?"},
                      {"The person %2 %3. At %4 seconds, %1 can be seen at %5.",
                       "That happens %3. During it, %1 can be seen at %5 at %4 seconds."},
                      {objectPhrase(object->label), does(action), w.when(action),
                       secondsWords(during->time), pointWords(during->centre)},
                      {{Fact::Kind::Occurrences, action.id.value},
                       pathOf(w, *object, during->time, during->time)});
                return;
            }
        }
    }
}

void listObjects(PairWriter& w) {
    QStringList names;
    for (const Trajectory& trajectory : w.context.trajectories) {
        names << objectPhrase(trajectory.label);
    }
    names.removeDuplicates();
    if (names.size() > 1) {
        w.add(PairType::Objects, "objects",
              {"What can be seen in this video?", "Name some of the things that are in view."},
              {"Among the things in view are %1.", "The video shows %1."}, {listed(names)},
              {{Fact::Kind::Objects}});
    }
}

void placeObject(PairWriter& w) {
    if (w.objects.empty()) {
        return;
    }
    const Trajectory& object = *w.objects.front();
    const auto& point = *std::ranges::min_element(
        object.points, {}, [&](const auto& each) { return w.luck(secondsText(each.time)); });
    w.add(PairType::Objects, slotFor("where", object.name),
          {"Where can %1 be seen at %2 seconds?", "Give the position of %1 at %2 seconds."},
          {"At %2 seconds, %1 can be seen at %3, in the %4 part of the frame.",
           "%1 can be found at %3 at %2 seconds, in the %4 part of the frame."},
          {objectPhrase(object.label), secondsWords(point.time), pointWords(point.centre),
           regionWords(point.centre)},
          {pathOf(w, object, point.time, point.time)});
}

void followObject(PairWriter& w) {
    for (const Trajectory* object : w.objects | std::views::reverse) {
        const auto& points = object->points;
        std::span<const Trajectory::Point> longest;
        for (auto from = points.begin(), to = from; to != points.end(); ++to) {
            from = to != from && to->time - to[-1].time > w.labels.rules.sampleEvery ? to : from;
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
        w.add(PairType::Objects, slotFor("path", object->name),
              {"How does the position of %1 change between %2 and %3 seconds?",
               "Trace the path of %1 from %2 to %3 seconds."},
              {"The path of %1 runs from %4, through %5, to %6. Within the frame, %7.",
               "It starts at %4, passes %5, and ends at %6, so in the frame %7."},
              QStringList{objectPhrase(object->label), secondsWords(run.front().time),
                          secondsWords(run.back().time)} +
                      stops
                  << motionWords(run),
              {pathOf(w, *object, run.front().time, run.back().time)});
        return;
    }
}

} // namespace

void writeObjectPairs(PairWriter& writer) {
    placeObjectInAction(writer);
    listObjects(writer);
    placeObject(writer);
    followObject(writer);
}

} // namespace eagle
