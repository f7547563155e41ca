#pragma once

// What happens in the drawn kitchen, and where everything is at each moment. Internal to core/demo.
// Places are in the units of a flat view of the whole kitchen; times are seconds.

#include "core/domain/action.h"

#include <QList>
#include <QRectF>

#include <array>
#include <vector>

namespace eagle {

enum class Thing {
    Board,
    Pan,
    Plate,
    Mug,
    Carrot,
    Tomato,
    Courgette,
    Pepper,
    Sponge,
    Spoon,
    Knife,
    Bottle,
    Kettle
};
constexpr int thingCount = static_cast<int>(Thing::Kettle) + 1;
enum Hand { LeftHand, RightHand };

constexpr QRectF kitchenBounds(0, 0, 3300, 1250);
constexpr QPointF sinkCentre(760, 640);
constexpr QPointF tapHandle(880, 400);
constexpr QPointF boardCentre(1620, 680);
constexpr QPointF hobCentre(2330, 640);
constexpr double worktopFront = 860;
constexpr double drawerTravel = 170;

/// A value that eases from each set moment to the next.
class Curve {
public:
    explicit Curve(QPointF start = {}) : points_{{0, start}} {}

    /// Holds still until `from`, then moves to `value` by `to`.
    void move(double from, double to, QPointF value);
    QPointF at(double time) const;
    QPointF last() const { return points_.back().second; }

private:
    std::vector<std::pair<double, QPointF>> points_;
};

struct Script {
    struct Prop {
        bool present = true;
        Curve place;
        Curve turn; ///< x: degrees. y: how many slices have been cut off.
    };
    struct Arm {
        Curve place;
        Curve pose; ///< x: from resting (0) to being at `place` (1). y: from open to gripping.
    };

    Script(std::uint32_t seed, double duration);

    Prop& prop(Thing thing) { return props[static_cast<int>(thing)]; }
    const Prop& prop(Thing thing) const { return props[static_cast<int>(thing)]; }

    std::array<Prop, thingCount> props;
    std::array<Arm, 2> arms;
    Curve gaze;
    Curve fittings; ///< x: how far the drawer is open. y: how far the tap is.
    Curve pouring;  ///< x: 1 from the kettle. y: 1 from the bottle.
    QList<Action> actions;
};

QString thingName(Thing thing);

} // namespace eagle
