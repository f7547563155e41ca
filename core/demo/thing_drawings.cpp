#include "core/demo/drawings.h"

#include <QPainter>

#include <cmath>

namespace eagle {
namespace {

QPainterPath rounded(double x, double y, double w, double h, double radius) {
    QPainterPath path;
    path.addRoundedRect(x, y, w, h, radius, radius);
    return path;
}

QPainterPath oval(double x, double y, double rx, double ry) {
    QPainterPath path;
    path.addEllipse({x, y}, rx, ry);
    return path;
}

QPainterPath polygon(const QPolygonF& corners) {
    QPainterPath path;
    path.addPolygon(corners);
    path.closeSubpath();
    return path;
}

/// One piece of a thing, lit from the upper left. An invalid colour stands for the crockery's.
struct Piece {
    QPainterPath shape;
    QColor colour;
};

std::vector<Piece> piecesOf(Thing thing) {
    const QColor steel(0xc6cbd1);
    const QColor black(0x26272b);
    const QColor leaf(0x3f8a35);
    std::vector<Piece> pieces;
    switch (thing) {
    case Thing::Board:
        pieces = {{rounded(-200, -125, 400, 250, 26), 0xb9844c},
                  {rounded(-182, -108, 364, 216, 18), 0xcf9e63},
                  {oval(-160, 0, 10, 30), 0x6b4a26}};
        for (int i = 0; i < 6; ++i) {
            pieces.push_back({rounded(-130 + 23 * (i % 3), -88 + 34 * i, 250, 2.5, 1), 0xb07c45});
        }
        return pieces;
    case Thing::Pan:
        pieces = {{polygon({{-100, 50}, {-88, 72}, {-215, 140}, {-230, 114}}), 0x5b3a24},
                  {oval(0, 0, 122, 102), 0x8e939a},
                  {oval(0, 0, 112, 92), black},
                  {oval(0, 8, 90, 70), 0x3a3b40}};
        for (int i = 0; i < 22; ++i) {
            const double radius = 14 * std::sqrt(i + 1.0);
            pieces.push_back(
                {oval(radius * std::cos(2.4 * i), 8 + 0.75 * radius * std::sin(2.4 * i), 13, 9),
                 std::array<QRgb, 3>{0xe98a24, 0x6aa63a, 0xecd9a0}[i % 3]});
        }
        return pieces;
    case Thing::Plate:
        return {{oval(0, 0, 115, 98), 0xf4f3ee},
                {oval(0, 0, 104, 88), {}},
                {oval(0, 0, 96, 81), 0xf4f3ee},
                {oval(0, 4, 66, 54), 0xe2e0d8}};
    case Thing::Mug:
        return {{oval(-52, 4, 32, 32).subtracted(oval(-52, 4, 19, 19)), {}},
                {rounded(-46, -44, 92, 104, 26), {}},
                {oval(0, -36, 47, 27), 0xf1efe8},
                {oval(0, -34, 39, 20), 0x4e3120}};
    case Thing::Carrot:
        return {
            {polygon(
                 {{-70, -6}, {-122, -30}, {-100, -4}, {-128, 4}, {-100, 8}, {-118, 32}, {-70, 8}}),
             leaf},
            {oval(-62, 0, 20, 25)
                 .united(polygon({{-62, -25}, {104, -5}, {108, 0}, {104, 5}, {-62, 25}})),
             0xee7d1c},
            {rounded(-36, -17, 3, 20, 1), 0xb85a10},
            {rounded(0, -3, 3, 18, 1), 0xb85a10},
            {rounded(38, -10, 3, 13, 1), 0xb85a10}};
    case Thing::Tomato:
        return {{oval(0, 0, 52, 46), 0xd8301f},
                {oval(-22, -8, 8, 12), 0xf08a78},
                {polygon({{0, -34},
                          {20, -42},
                          {10, -28},
                          {26, -16},
                          {4, -20},
                          {-2, -6},
                          {-8, -21},
                          {-26, -22},
                          {-10, -30},
                          {-14, -44}}),
                 leaf}};
    case Thing::Courgette:
        return {{rounded(-118, -11, 30, 22, 5), 0x9aa65a},
                {rounded(-98, -28, 205, 56, 28), 0x2c6127},
                {rounded(-78, -16, 160, 5, 2), 0x6fa356},
                {rounded(-70, 6, 155, 4, 2), 0x5a8f45}};
    case Thing::Pepper:
        return {{rounded(-7, -74, 14, 34, 6), leaf},
                {rounded(-54, -48, 50, 98, 25), 0xe3ac12},
                {rounded(4, -48, 50, 98, 25), 0xe3ac12},
                {rounded(-27, -46, 54, 106, 27), 0xf5c521},
                {oval(0, -44, 19, 8), leaf}};
    case Thing::Sponge:
        return {{rounded(-54, -26, 108, 64, 10), 0xf0d23c},
                {rounded(-54, -38, 108, 52, 10), 0x2f7d4c}};
    case Thing::Spoon:
        return {{rounded(-80, -9, 220, 18, 9), 0x9a6230},
                {oval(-100, 0, 46, 31), 0xa86d36},
                {oval(-102, 0, 35, 21), 0x7d4c22}};
    case Thing::Knife:
        return {{polygon({{-140, -16}, {40, -20}, {40, 24}, {-50, 20}, {-105, 6}}), steel},
                {rounded(36, -20, 108, 30, 11), black},
                {oval(64, -5, 4, 4), steel},
                {oval(92, -5, 4, 4), steel},
                {oval(120, -5, 4, 4), steel}};
    case Thing::Bottle:
        return {{rounded(-13, -105, 26, 80, 8).united(rounded(-38, -48, 76, 152, 20)), 0x7c8a1e},
                {rounded(-16, -116, 32, 22, 4), 0xb8302a},
                {rounded(-38, 0, 76, 68, 2), 0xf2e8c8},
                {oval(0, 34, 15, 20), 0x55701c}};
    case Thing::Kettle:
        return {{oval(72, -8, 52, 58).subtracted(oval(72, -8, 34, 40)), black},
                {polygon({{-56, -20}, {-118, -72}, {-104, -80}, {-48, -56}}), steel},
                {polygon({{-54, -70}, {54, -70}, {80, 70}, {-80, 70}}).united(oval(0, 70, 80, 26)),
                 steel},
                {oval(0, -70, 55, 22), 0x8b9097},
                {oval(0, -82, 14, 13), black},
                {rounded(-12, -20, 24, 84, 10), 0x5c9bd1}};
    }
    return pieces;
}

struct Drawing {
    std::vector<Piece> pieces;
    QPainterPath outline;
};

const Drawing& drawingOf(Thing thing) {
    // Drawing a QPainterPath fills a cache in it, even a const one, so threads cannot share them.
    thread_local const auto drawings = [] {
        std::array<Drawing, thingCount> all;
        for (int i = 0; i < thingCount; ++i) {
            all[i].pieces = piecesOf(static_cast<Thing>(i));
            for (const Piece& piece : all[i].pieces) {
                all[i].outline = all[i].outline.united(piece.shape);
            }
        }
        return all;
    }();
    return drawings[static_cast<int>(thing)];
}

void shade(QPainter& painter, const QPainterPath& shape, const QColor& colour, bool edged = true) {
    const QRectF bounds = shape.controlPointRect();
    QLinearGradient light(bounds.topLeft(),
                          bounds.bottomLeft() +
                              QPointF(std::min(bounds.width(), bounds.height()) / 2, 0));
    light.setColorAt(0, colour.lighter(114));
    light.setColorAt(1, colour.darker(122));
    painter.setBrush(light);
    painter.setPen(edged ? QPen(colour.darker(150), 1) : QPen(Qt::NoPen));
    painter.drawPath(shape);
}

std::array<QPainterPath, 6> handParts(double grip) {
    std::array<QPainterPath, 6> parts;
    for (int i = 0; i < 4; ++i) {
        const double length = std::array{92.0, 102.0, 94.0, 74.0}[i] * (1 - 0.42 * grip);
        parts[i] = QTransform()
                       .translate(-36 + 25 * i, -4 + 3 * i * i / 2.0)
                       .rotate((i - 1.5) * 7 * (1 - grip) - 10 * grip)
                       .map(rounded(-13, -length, 26, length + 24, 13));
    }
    parts[4] =
        QTransform().translate(-34, 62).rotate(-48 + 22 * grip).map(rounded(-15, -88, 30, 100, 15));
    parts[5] = rounded(-51, -16, 104, 118, 36);
    return parts;
}

} // namespace

const QPainterPath& outlineOf(Thing thing) {
    return drawingOf(thing).outline;
}

void drawThing(QPainter& painter, Thing thing, const Decor& decor, double slices) {
    for (const Piece& piece : drawingOf(thing).pieces) {
        shade(painter, piece.shape, piece.colour.isValid() ? piece.colour : decor.crockery);
    }
    const QRectF bounds = outlineOf(thing).boundingRect();
    for (int cut = 1; cut <= slices; ++cut) {
        const double x = bounds.right() - bounds.width() * 0.11 * cut;
        painter.fillPath(rounded(x, -60, 4, 120, 0).intersected(outlineOf(thing)),
                         QColor(255, 244, 214, 220));
    }
}

QPainterPath handOutline(double grip) {
    QPainterPath outline;
    outline.setFillRule(Qt::WindingFill);
    for (const QPainterPath& part : handParts(grip)) {
        outline.addPath(part);
    }
    return outline;
}

void drawHand(QPainter& painter, double grip, const Decor& decor) {
    shade(painter, polygon({{-36, 80}, {40, 80}, {50, 190}, {-46, 190}}), decor.skin.darker(108),
          false);
    const auto parts = handParts(grip);
    for (const QPainterPath& part : parts) {
        shade(painter, part, decor.skin, &part != &parts.back());
    }
    shade(painter, polygon({{-58, 175}, {62, 175}, {115, 900}, {-105, 900}}), decor.sleeves, false);
    shade(painter, rounded(-56, 150, 116, 40, 10), decor.sleeves.lighter(125));
}

} // namespace eagle
