#pragma once

// The kitchen's pictures. Internal to core/demo. Things and hands are drawn around the origin.

#include "core/demo/script.h"

#include <QColor>
#include <QImage>
#include <QPainterPath>

class QPainter;

namespace eagle {

/// The colours that a seed picks.
struct Decor {
    QColor tiles;
    QColor worktop;
    QColor cupboards;
    QColor crockery;
    QColor skin;
    QColor sleeves;

    static Decor of(std::uint32_t seed);
};

/// Everything that never moves, at `scale` pixels a unit.
QImage drawRoom(const Decor& decor, std::uint32_t seed, double scale);

/// What a thing covers, for its shadow and its true box.
const QPainterPath& outlineOf(Thing thing);
void drawThing(QPainter& painter, Thing thing, const Decor& decor, double slices);

/// A right hand seen from above, fingers towards -y. `grip` runs from open (0) to closed (1).
QPainterPath handOutline(double grip);
void drawHand(QPainter& painter, double grip, const Decor& decor);

QRectF drawerBounds(double opening);
void drawDrawer(QPainter& painter, double opening, const Decor& decor);
void drawTap(QPainter& painter, double opening);
void drawStream(QPainter& painter, QPointF from, double length, const QColor& colour, double time);

} // namespace eagle
