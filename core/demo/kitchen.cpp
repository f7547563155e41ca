#include "core/demo/kitchen.h"

#include "core/demo/drawings.h"
#include "core/tracks/thinning.h"

#include <QPainter>

#include <cmath>

namespace eagle {
namespace {

/// Pixels for each unit of the kitchen.
constexpr double kitchenScale = 0.76;

/// Smooth and never repeating, like a head that is not held still.
double sway(double time, double phase) {
    return 0.55 * std::sin(1.13 * time + phase) + 0.3 * std::sin(2.71 * time + 2 * phase) +
           0.15 * std::sin(6.37 * time + 3 * phase);
}

} // namespace

struct Kitchen::Scene {
    Time duration;
    Script script;
    Decor decor;
    QImage room;
    double phase;

    QTransform camera(double time) const {
        const QPointF gaze = script.gaze.at(time);
        const double turning = script.gaze.at(time + 0.15).x() - script.gaze.at(time - 0.15).x();
        const double zoom = kitchenScale * (1.04 + 0.025 * sway(0.6 * time, phase + 1));
        return QTransform()
            .translate(size.width() / 2.0, size.height() / 2.0)
            .rotate(1.6 * sway(0.8 * time, phase + 2) - turning / 170)
            .scale(zoom, zoom)
            .translate(-gaze.x() + 16 * sway(time, phase + 3),
                       -gaze.y() + 11 * sway(1.2 * time, phase + 4));
    }

    QTransform placing(Thing thing, double time) const {
        const QPointF place = script.prop(thing).place.at(time);
        return QTransform()
            .translate(place.x(), place.y())
            .rotate(script.prop(thing).turn.at(time).x());
    }

    QTransform placing(Hand hand, double time) const {
        const double side = hand == RightHand ? 1 : -1;
        const QPointF gaze = script.gaze.at(time);
        const QPointF resting = gaze + QPointF(side * 330 + 10 * sway(time, phase + side),
                                               255 + 10 * sway(time, phase + 2 * side));
        const QPointF place = resting + (script.arms[hand].place.at(time) - resting) *
                                            script.arms[hand].pose.at(time).x();
        const QLineF arm(place, gaze + QPointF(side * 520, 900));
        return QTransform()
            .translate(place.x(), place.y())
            .rotate(270 - arm.angle())
            .scale(side, 1);
    }

    /// The spoon lies under the worktop while the drawer is shut.
    bool inDrawer(Thing thing, double time) const {
        const QPointF place = script.prop(thing).place.at(time);
        return thing == Thing::Spoon && script.fittings.at(time).x() < 1 &&
               place.y() < worktopFront + drawerTravel;
    }

    Track trackOf(const QString& label, int number,
                  const std::function<std::optional<QRectF>(double)>& boundsAt, int frames) const {
        std::vector<Key> keys;
        const QRectF view(0, 0, 1, 1);
        for (int frame = 0; frame < frames; ++frame) {
            const QRectF pixels = boundsAt(toSeconds(timeOf(frame))).value_or(QRectF());
            const QRectF whole =
                QTransform::fromScale(1.0 / size.width(), 1.0 / size.height()).mapRect(pixels);
            const QRectF seen = whole & view;
            const bool visible =
                seen.width() * seen.height() > 0.35 * whole.width() * whole.height();
            if (visible || (!keys.empty() && keys.back().visible)) {
                keys.push_back({timeOf(frame), visible ? Box::of(seen) : Box{}, visible, false,
                                Origin::Tracker});
            }
        }
        const QString name = QString::number(number);
        return {.id = TrackId::of(name),
                .name = name,
                .label = label,
                .keys = thinned(keys, thinningTolerance)};
    }
};

Kitchen::Kitchen(std::uint32_t seed, Time duration)
    : scene_(std::make_unique<Scene>(duration, Script(seed, toSeconds(duration)), Decor::of(seed),
                                     drawRoom(Decor::of(seed), seed, kitchenScale), seed % 97)) {}

Kitchen::~Kitchen() = default;

int Kitchen::frameCount() const {
    return std::max(1, qRound(toSeconds(scene_->duration) * framesPerSecond));
}

QImage Kitchen::draw(int frame) const {
    const Scene& scene = *scene_;
    const Script& script = scene.script;
    const double time = toSeconds(timeOf(frame));
    const QTransform camera = scene.camera(time);
    const QPointF fittings = script.fittings.at(time);
    const QTransform shadow = QTransform::fromTranslate(9, 12) * camera;

    QImage image(size, QImage::Format_RGB32);
    image.fill(scene.decor.tiles);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setTransform(camera);
    painter.drawImage(kitchenBounds, scene.room);
    painter.setRenderHint(QPainter::Antialiasing);
    drawDrawer(painter, fittings.x(), scene.decor);

    for (int i = 0; i < thingCount; ++i) {
        const auto thing = static_cast<Thing>(i);
        const QTransform placing = scene.placing(thing, time);
        if (!script.prop(thing).present ||
            !(placing * shadow)
                 .mapRect(outlineOf(thing).boundingRect().adjusted(-20, -20, 20, 20))
                 .intersects(image.rect())) {
            continue;
        }
        painter.save();
        if (scene.inDrawer(thing, time)) {
            painter.setClipRect(drawerBounds(fittings.x()).adjusted(0, 0, 0, -92));
        }
        painter.setTransform(placing * shadow);
        painter.fillPath(outlineOf(thing), QColor(0, 0, 0, 55));
        painter.setTransform(placing * camera);
        drawThing(painter, thing, scene.decor, script.prop(thing).turn.at(time).y());
        painter.restore();
    }

    const QPointF pouring = script.pouring.at(time);
    const auto water = [](double flow) { return QColor(170, 210, 240, int(190 * flow)); };
    drawStream(painter, {sinkCentre.x(), 435}, 190, water(fittings.y()), time);
    drawStream(painter, scene.placing(Thing::Kettle, time).map(QPointF(-112, -76)), 115,
               water(pouring.x()), time);
    drawStream(painter, scene.placing(Thing::Bottle, time).map(QPointF(0, -116)), 130,
               QColor(214, 184, 40, int(230 * pouring.y())), time);
    drawTap(painter, fittings.y());

    for (const Hand hand : {LeftHand, RightHand}) {
        const double grip = script.arms[hand].pose.at(time).y();
        painter.setTransform(scene.placing(hand, time) * shadow);
        painter.fillPath(handOutline(grip), QColor(0, 0, 0, 50));
        painter.setTransform(scene.placing(hand, time) * camera);
        drawHand(painter, grip, scene.decor);
    }
    return image;
}

QList<Action> Kitchen::actions() const {
    return scene_->script.actions;
}

QList<Track> Kitchen::trueTracks() const {
    const Scene& scene = *scene_;
    QList<Track> tracks;
    const auto add = [&](const QString& label,
                         const std::function<std::optional<QRectF>(double)>& boundsAt) {
        if (Track track = scene.trackOf(label, int(tracks.size()) + 1, boundsAt, frameCount());
            !track.keys.empty()) {
            tracks << track;
        }
    };
    for (const Hand hand : {LeftHand, RightHand}) {
        add(hand == LeftHand ? "left hand" : "right hand", [&](double time) {
            return (scene.placing(hand, time) * scene.camera(time))
                .map(handOutline(scene.script.arms[hand].pose.at(time).y()))
                .boundingRect();
        });
    }
    // As in real datasets, only what is handled is labelled.
    for (int i = 0; i < thingCount; ++i) {
        const auto thing = static_cast<Thing>(i);
        if (std::ranges::none_of(scene.script.actions, [&](const Action& action) {
                return action.text.contains(thingName(thing));
            })) {
            continue;
        }
        add(thingName(thing), [&](double time) -> std::optional<QRectF> {
            if (scene.inDrawer(thing, time) && scene.script.fittings.at(time).x() < 0.7) {
                return std::nullopt;
            }
            return (scene.placing(thing, time) * scene.camera(time))
                .map(outlineOf(thing))
                .boundingRect();
        });
    }
    return tracks;
}

} // namespace eagle
