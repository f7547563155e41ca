#include "core/demo/script.h"

namespace eagle {
namespace {

constexpr QPointF drawerHandle(1620, worktopFront + 50);
constexpr QPointF spoonInDrawer(1620, worktopFront - 85);

class Director {
public:
    Director(Script& script, std::uint32_t seed, double duration)
        : script_(script), random_(seed), duration_(duration) {
        std::vector vegetables{Thing::Carrot, Thing::Tomato, Thing::Courgette, Thing::Pepper};
        shuffle(vegetables);
        script_.prop(vegetables.back()).present = false;
        vegetables.pop_back();
        const auto put = [&](Thing thing, QPointF place, double spread, double degrees = 0) {
            script_.prop(thing).place =
                Curve(place + QPointF(between(-spread, spread), between(-spread, spread) / 2));
            script_.prop(thing).turn = Curve({degrees + between(-spread, spread) / 3, 0});
        };
        put(vegetables[0], {1230, 720}, 20);
        put(vegetables[1], {1250, 560}, 20);
        put(vegetables[2], {1470, 470}, 20);
        put(Thing::Board, boardCentre, 6);
        put(Thing::Knife, {1900, 690}, 15, 65);
        put(Thing::Spoon, spoonInDrawer, 0);
        put(Thing::Pan, hobCentre + QPointF(-30, 40), 8);
        put(Thing::Bottle, {2020, 450}, 15);
        put(Thing::Kettle, {2900, 500}, 15);
        put(Thing::Mug, {2690, 690}, 20);
        put(Thing::Plate, {400, 690}, 15);
        put(Thing::Sponge, {1040, 470}, 15);

        std::vector<std::function<void()>> chores{[&] { cut(vegetables[0]); },
                                                  [&] { rinse(vegetables[1]); },
                                                  [&] { stir(); },
                                                  [&] { pour(Thing::Kettle, Thing::Mug); },
                                                  [&] { pour(Thing::Bottle, Thing::Pan); },
                                                  [&] { washUp(); }};
        while (now_ < duration_) {
            shuffle(chores);
            for (const auto& chore : chores) {
                chore();
                now_ += between(0.1, 0.6);
            }
            std::ranges::rotate(vegetables, vegetables.begin() + 1);
        }
    }

private:
    double between(double low, double high) {
        return low + random_.generateDouble() * (high - low);
    }

    /// std::shuffle's result differs between standard libraries.
    template <typename Item>
    void shuffle(std::vector<Item>& items) {
        for (auto i = static_cast<quint32>(items.size()); i > 1; --i) {
            std::swap(items[i - 1], items[random_.bounded(i)]);
        }
    }

    void act(const QString& text, const std::function<void()>& deed) {
        const auto toTime = [](double seconds) {
            return fromSeconds(std::round(seconds * 100) / 100);
        };
        const double start = now_;
        deed();
        if (start < duration_ - 0.3) {
            const QString name = "a" + QString::number(script_.actions.size() + 1);
            script_.actions << Action{
                ActionId::of(name), name, {toTime(start), toTime(std::min(now_, duration_))}, text};
        }
        now_ += between(0.05, 0.25);
    }

    QPointF placeOf(Thing thing) const { return script_.prop(thing).place.last(); }

    /// Moves a hand, with what it holds, without letting time pass.
    void carry(Hand hand, QPointF to, double seconds) {
        script_.arms[hand].place.move(now_, now_ + seconds, to);
        if (held_[hand]) {
            script_.prop(*held_[hand])
                .place.move(now_, now_ + seconds, to - gripOn(*held_[hand], hand));
        }
    }

    static QPointF gripOn(Thing thing, Hand hand) {
        const double side = hand == RightHand ? 1 : -1;
        switch (thing) {
        case Thing::Knife:
        case Thing::Spoon:
            return {120, 70};
        case Thing::Kettle:
        case Thing::Plate:
            return {150 * side, 50};
        default:
            return {70 * side, 65};
        }
    }

    /// The head turns to `place`, and held things come along.
    void lookAt(QPointF place) {
        const QPointF target(std::clamp(place.x() + between(-50, 50), 720.0, 2600.0),
                             std::clamp(place.y(), 600.0, 790.0) + between(-25, 15));
        if (now_ == 0) {
            script_.gaze = Curve(target);
            now_ = 0.4;
        }
        const QPointF shift = target - script_.gaze.last();
        const double seconds = 0.3 + std::abs(shift.x()) / 1000;
        script_.gaze.move(now_, now_ + seconds, target);
        for (const Hand hand : {LeftHand, RightHand}) {
            if (held_[hand]) {
                carry(hand, target + QPointF(hand == RightHand ? 220 : -220, 120), seconds);
            }
        }
        now_ += seconds;
    }

    void reach(Hand hand, QPointF to) {
        Script::Arm& arm = script_.arms[hand];
        const double seconds = between(0.55, 0.85);
        carry(hand, to, arm.pose.last().x() == 0 ? 0.001 : seconds);
        arm.pose.move(now_, now_ + seconds, {1, held_[hand] ? 1.0 : 0.0});
        now_ += seconds;
        arm.pose.move(now_, now_ + 0.15, {1, 1});
        now_ += 0.15;
    }

    void letGo(Hand hand) {
        held_[hand].reset();
        script_.arms[hand].pose.move(now_, now_ + 0.15, {1, 0});
        script_.arms[hand].pose.move(now_ + 0.15, now_ + 0.6, {0, 0});
        now_ += 0.6;
    }

    void turn(Thing thing, double degrees, double seconds) {
        Curve& curve = script_.prop(thing).turn;
        curve.move(now_, now_ + seconds, {degrees, curve.last().y()});
    }

    /// Returns where the thing lay.
    QPointF take(Hand hand, Thing thing, double degrees = 0) {
        const QPointF home = placeOf(thing);
        act("take " + thingName(thing), [&] {
            reach(hand, home + gripOn(thing, hand));
            held_[hand] = thing;
            turn(thing, degrees, 0.4);
            carry(hand, script_.arms[hand].place.last() + QPointF(0, -45), 0.4);
            now_ += 0.4;
        });
        return home;
    }

    void putDown(Hand hand, QPointF place, const QString& text = {}) {
        const Thing thing = *held_[hand];
        act(text.isEmpty() ? "put down " + thingName(thing) : text, [&] {
            turn(thing,
                 thing == Thing::Knife   ? between(55, 75)
                 : thing == Thing::Spoon ? 0
                                         : between(-6, 6),
                 0.5);
            reach(hand, place + gripOn(thing, hand));
            letGo(hand);
        });
    }

    /// Works the held thing to and fro around `centre`.
    void work(Hand hand, QPointF centre, const std::vector<QPointF>& strokes, int times) {
        const QPointF grip = gripOn(*held_[hand], hand);
        reach(hand, centre + grip);
        for (int i = 0; i < times * std::ssize(strokes); ++i) {
            const double seconds = between(0.22, 0.3);
            carry(hand, centre + grip + strokes[i % strokes.size()], seconds);
            now_ += seconds;
        }
    }

    void setTap(Hand hand, bool open) {
        act(open ? "open tap" : "close tap", [&] {
            reach(hand, tapHandle + QPointF(40, 60));
            script_.fittings.move(now_, now_ + 0.3, {0, open ? 1.0 : 0.0});
            now_ += 0.3;
            letGo(hand);
        });
    }

    void setDrawer(bool open) {
        act(open ? "open drawer" : "close drawer", [&] {
            const QPointF travel(0, open ? drawerTravel : -drawerTravel);
            reach(LeftHand, drawerHandle + QPointF(-70, 50 + (open ? 0 : drawerTravel)));
            script_.fittings.move(now_, now_ + 0.6, {open ? 1.0 : 0.0, 0});
            carry(LeftHand, script_.arms[LeftHand].place.last() + travel, 0.6);
            if (held_[RightHand] != Thing::Spoon) {
                script_.prop(Thing::Spoon)
                    .place.move(now_, now_ + 0.6, placeOf(Thing::Spoon) + travel);
            }
            now_ += 0.6;
            letGo(LeftHand);
        });
    }

    void cut(Thing vegetable) {
        lookAt(boardCentre + QPointF(-60, -60));
        const QPointF home = take(LeftHand, vegetable);
        putDown(LeftHand, boardCentre + QPointF(-50, 0),
                "put " + thingName(vegetable) + " on chopping board");
        const QPointF knifeHome = take(RightHand, Thing::Knife, 50);
        act("cut " + thingName(vegetable), [&] {
            reach(LeftHand, placeOf(vegetable) + gripOn(vegetable, LeftHand) + QPointF(-40, 10));
            const double start = now_ + 0.8;
            work(RightHand, boardCentre + QPointF(70, 10), {{-12, -45}, {8, 25}},
                 3 + random_.bounded(3));
            Curve& curve = script_.prop(vegetable).turn;
            curve.move(start, now_, {curve.last().x(), std::min(curve.last().y() + 4, 4.0)});
            letGo(LeftHand);
        });
        putDown(RightHand, knifeHome);
        take(LeftHand, vegetable);
        putDown(LeftHand, home);
    }

    void rinse(Thing vegetable) {
        lookAt(placeOf(vegetable));
        const QPointF home = take(LeftHand, vegetable);
        lookAt(sinkCentre + QPointF(120, -40));
        setTap(RightHand, true);
        act("wash " + thingName(vegetable),
            [&] { work(LeftHand, sinkCentre, {{35, -10}, {-35, 15}}, 3 + random_.bounded(3)); });
        setTap(RightHand, false);
        lookAt(home);
        putDown(LeftHand, home);
    }

    void washUp() {
        lookAt(sinkCentre);
        const QPointF plateHome = take(LeftHand, Thing::Plate);
        const QPointF spongeHome = take(RightHand, Thing::Sponge);
        act("wash plate", [&] {
            reach(LeftHand, sinkCentre + gripOn(Thing::Plate, LeftHand));
            work(RightHand, sinkCentre + QPointF(15, 0), {{40, 0}, {0, 35}, {-40, 0}, {0, -35}},
                 2 + random_.bounded(2));
        });
        putDown(RightHand, spongeHome);
        putDown(LeftHand, plateHome);
    }

    void stir() {
        lookAt(drawerHandle);
        setDrawer(true);
        const QPointF home = take(RightHand, Thing::Spoon, 25);
        lookAt(hobCentre);
        act("stir food in pan", [&] {
            work(RightHand, placeOf(Thing::Pan) + QPointF(50, 30),
                 {{40, 0}, {0, 30}, {-40, 0}, {0, -30}}, 2 + random_.bounded(2));
        });
        lookAt(drawerHandle);
        putDown(RightHand, home, "put spoon in drawer");
        setDrawer(false);
    }

    void pour(Thing from, Thing into) {
        const bool water = from == Thing::Kettle;
        lookAt((placeOf(from) + placeOf(into)) / 2);
        const QPointF home = take(RightHand, from);
        act(water ? "pour water into mug" : "pour oil into pan", [&] {
            reach(RightHand, placeOf(into) + (water ? QPointF(140, -150) : QPointF(70, -170)) +
                                 gripOn(from, RightHand));
            turn(from, water ? -35 : -110, 0.5);
            const double seconds = between(1.2, 2);
            script_.pouring.move(now_ + 0.4, now_ + 0.5, water ? QPointF(1, 0) : QPointF(0, 1));
            script_.pouring.move(now_ + seconds, now_ + seconds + 0.1, {});
            now_ += seconds;
            turn(from, 0, 0.5);
            now_ += 0.5;
        });
        putDown(RightHand, home);
    }

    Script& script_;
    QRandomGenerator random_;
    double duration_;
    double now_ = 0;
    std::array<std::optional<Thing>, 2> held_;
};

} // namespace

void Curve::move(double from, double to, QPointF value) {
    from = std::max(from, points_.back().first);
    points_.emplace_back(from, last());
    points_.emplace_back(std::max(from, to), value);
}

QPointF Curve::at(double time) const {
    const auto next = std::ranges::upper_bound(points_, std::max(time, 0.0), {},
                                               &std::pair<double, QPointF>::first);
    if (next == points_.end()) {
        return last();
    }
    const double share = (time - next[-1].first) / (next->first - next[-1].first);
    return next[-1].second + (next->second - next[-1].second) * share * share * (3 - 2 * share);
}

Script::Script(std::uint32_t seed, double duration) {
    const Director director(*this, seed, duration);
}

QString thingName(Thing thing) {
    static const QStringList names{"chopping board", "pan",        "plate",  "mug",    "carrot",
                                   "tomato",         "courgette",  "pepper", "sponge", "spoon",
                                   "knife",          "oil bottle", "kettle"};
    return names[static_cast<int>(thing)];
}

} // namespace eagle
