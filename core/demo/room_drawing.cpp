#include "core/demo/drawings.h"

#include <QPainter>

#include <cmath>

namespace eagle {
namespace {

constexpr double worktopBack = 380;

QLinearGradient downward(double top, double bottom, const QColor& from, const QColor& to) {
    QLinearGradient gradient(0, top, 0, bottom);
    gradient.setColorAt(0, from);
    gradient.setColorAt(1, to);
    return gradient;
}

void slab(QPainter& painter, const QRectF& rect, double radius, const QBrush& brush) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(rect, radius, radius);
}

void drawWall(QPainter& painter, const Decor& decor, QRandomGenerator& random) {
    painter.fillRect(kitchenBounds, QColor(226, 222, 214));
    for (int row = 0; row < 6; ++row) {
        for (int x = row % 2 * -70; x < kitchenBounds.width(); x += 140) {
            const QColor tile = decor.tiles.lighter(94 + random.bounded(13));
            slab(painter, QRectF(x + 2, row * 64 - 2, 136, 60), 4,
                 downward(row * 64, row * 64 + 60, tile.lighter(107), tile));
        }
    }
    slab(painter, {1330, 215, 560, 8}, 4, QColor(70, 72, 76));
    for (int i = 0; i < 4; ++i) { // Utensils on a rail.
        const double x = 1410 + 130 * i;
        slab(painter, {x - 5, 215, 10, 85}, 4, QColor(60, 62, 66));
        slab(painter, {x - 14 - 4 * i, 285, 28.0 + 8 * i, 58}, 8.0 + 7 * i,
             downward(285, 345, QColor(205, 208, 212), QColor(130, 134, 140)));
    }
    slab(painter, {2690, 250, 120, 66}, 8, QColor(244, 244, 240));
    for (const double x : {2720.0, 2780.0}) {
        slab(painter, {x - 17, 266, 34, 34}, 17, QColor(205, 205, 200));
    }
}

void drawWorktop(QPainter& painter, const Decor& decor, QRandomGenerator& random) {
    const QRectF top(0, worktopBack, kitchenBounds.width(), worktopFront - worktopBack);
    painter.fillRect(top, downward(top.top(), top.bottom(), decor.worktop.darker(118),
                                   decor.worktop.lighter(106)));
    for (int i = 0; i < 9000; ++i) {
        QColor speck = decor.worktop.lighter(65 + random.bounded(75));
        speck.setAlpha(110);
        const double x = random.bounded(top.width());
        const double y = top.top() + random.bounded(top.height() - 6);
        const double length = 3 + random.bounded(14.0);
        slab(painter, {x, y, length, 2 + random.bounded(2.5)}, 2, speck);
    }
    painter.fillRect(QRectF(0, worktopBack, top.width(), 36),
                     downward(worktopBack, worktopBack + 36, QColor(0, 0, 0, 80), Qt::transparent));

    painter.fillRect(QRectF(0, worktopFront, top.width(), kitchenBounds.height()),
                     decor.cupboards.darker(190));
    for (int x = -270; x < kitchenBounds.width(); x += 420) {
        for (const auto& [y, height] :
             {std::pair(worktopFront + 14, 92.0), {worktopFront + 114, 300.0}}) {
            slab(painter, QRectF(x + 4, y, 412, height), 5,
                 downward(worktopFront, kitchenBounds.height(), decor.cupboards,
                          decor.cupboards.darker(150)));
            slab(painter, QRectF(x + 140, y + 32, 140, 12), 6, QColor(200, 202, 206));
        }
    }
    painter.fillRect(QRectF(0, worktopFront - 4, top.width(), 18), decor.worktop.darker(140));
}

void drawSinkAndHob(QPainter& painter) {
    const QRectF sink(sinkCentre - QPointF(220, 170), QSizeF(440, 340));
    slab(painter, sink, 36,
         downward(sink.top(), sink.bottom(), QColor(214, 218, 222), QColor(178, 183, 189)));
    slab(painter, sink.adjusted(20, 20, -20, -20), 30,
         downward(sink.top(), sink.bottom(), QColor(88, 94, 101), QColor(176, 182, 188)));
    slab(painter, sink.adjusted(48, 84, -48, -34), 30,
         downward(sink.top(), sink.bottom(), QColor(136, 142, 149), QColor(190, 195, 200)));
    slab(painter, {sinkCentre + QPointF(-30, 10), QSizeF(60, 48)}, 30, QColor(216, 219, 222));
    slab(painter, {sinkCentre + QPointF(-20, 18), QSizeF(40, 32)}, 20, QColor(52, 55, 60));

    const QRectF hob(hobCentre - QPointF(250, 190), QSizeF(500, 380));
    slab(painter, hob, 16,
         downward(hob.top(), hob.bottom(), QColor(22, 23, 27), QColor(50, 52, 58)));
    painter.setBrush(Qt::NoBrush);
    for (const auto& [centre, radius] : {std::pair(QPointF(-140, -110), 62.0),
                                         {{130, -100}, 78.0},
                                         {{-50, 40}, 128.0},
                                         {{175, 70}, 48.0}}) {
        painter.setPen(
            QPen(radius > 100 ? QColor(225, 70, 35) : QColor(120, 122, 130), radius > 100 ? 9 : 3));
        painter.drawEllipse(hobCentre + centre, radius, radius * 0.82);
    }
}

} // namespace

Decor Decor::of(std::uint32_t seed) {
    QRandomGenerator random(seed + 77);
    const auto pick = [&](std::initializer_list<QRgb> colours) {
        return QColor(colours.begin()[random.bounded(int(colours.size()))]);
    };
    return {pick({0x9fc3c0, 0xe8e0cd, 0xa9bdd6, 0xb9c9a5}),
            pick({0xcfc6b6, 0xb9b6b0, 0xd8c7a8}),
            pick({0x3f5c6e, 0x57705a, 0x7a4b40, 0x494d57}),
            pick({0x2f6fb5, 0xc8452f, 0x1f8f86, 0x8352a3}),
            pick({0xe9b897, 0xc98f66, 0x96603f, 0xdba57e}),
            pick({0x33507f, 0x7d2f3a, 0x2f6652, 0x4b4b55})};
}

QImage drawRoom(const Decor& decor, std::uint32_t seed, double scale) {
    QImage room((kitchenBounds.size() * scale).toSize(), QImage::Format_RGB32);
    QPainter painter(&room);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    QRandomGenerator random(seed);
    drawWall(painter, decor, random);
    drawWorktop(painter, decor, random);
    drawSinkAndHob(painter);
    return room;
}

QRectF drawerBounds(double opening) {
    return {1414, worktopFront + 14, 412, 92 + opening * drawerTravel};
}

void drawDrawer(QPainter& painter, double opening, const Decor& decor) {
    const QRectF all = drawerBounds(opening);
    slab(painter, all.translated(10, 16 * opening), 6, QColor(0, 0, 0, int(90 * opening)));
    slab(painter, all, 4, QColor(222, 205, 175));
    slab(painter, all.adjusted(14, 0, -14, -92), 0,
         downward(all.top(), all.top() + 90, QColor(90, 72, 50), QColor(186, 164, 128)));
    const QRectF front(all.left(), all.bottom() - 92, all.width(), 92);
    slab(painter, front, 5,
         downward(front.top(), front.bottom(), decor.cupboards.lighter(100 + int(15 * opening)),
                  decor.cupboards.darker(110)));
    slab(painter, {front.left() + 136, front.top() + 32, 140, 12}, 6, QColor(200, 202, 206));
}

void drawTap(QPainter& painter, double opening) {
    QPainterPath neck({sinkCentre.x() + 60, 450});
    neck.cubicTo(sinkCentre.x() + 66, 270, sinkCentre.x(), 270, sinkCentre.x(), 430);
    neck.moveTo(sinkCentre.x() + 60, 440);
    neck.lineTo(tapHandle + QPointF(10, 26 - 50 * opening));
    painter.strokePath(neck, QPen(QColor(96, 101, 108), 26, Qt::SolidLine, Qt::RoundCap));
    painter.strokePath(neck, QPen(QColor(196, 201, 207), 19, Qt::SolidLine, Qt::RoundCap));
    painter.strokePath(neck.translated(-3, -2),
                       QPen(QColor(248, 250, 252), 5, Qt::SolidLine, Qt::RoundCap));
}

void drawStream(QPainter& painter, QPointF from, double length, const QColor& colour, double time) {
    QPainterPath stream(from);
    for (int i = 1; i <= 8; ++i) {
        stream.lineTo(from + QPointF(2 * std::sin(31 * time + 2 * i), length * i / 8));
    }
    painter.strokePath(stream, QPen(colour, 13, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(stream, QPen(QColor(255, 255, 255, colour.alpha() / 2), 3));
}

} // namespace eagle
