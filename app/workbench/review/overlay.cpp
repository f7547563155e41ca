#include "app/workbench/review/overlay.h"

#include "app/workbench/widgets/theme.h"
#include "core/domain/text.h"

#include <QPainter>
#include <QPainterPath>

namespace eagle {
namespace {

constexpr QRgb claimOnVideo = 0xff7ad9;

} // namespace

Overlay::Overlay(QPainter& painter, const PictureView& view, const QRectF& bounds)
    : painter_(painter), view_(view), bounds_(bounds) {
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setFont(smaller(painter_.font()));
}

void Overlay::outline(const QPainterPath& path, const QColor& colour, double width,
                      Qt::PenStyle style) {
    painter_.strokePath(
        path, QPen(QColor(0, 0, 0, 130), width + 1.5, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    QPen pen(colour, width, style, Qt::FlatCap, Qt::MiterJoin);
    if (style == Qt::DashDotLine) { // Qt's own is mostly gaps, and most boxes are a tracker's.
        pen.setDashPattern({12, 2, 2, 2});
    }
    painter_.strokePath(path, pen);
}

void Overlay::drawBox(const ShownBox& box) {
    const Position& at = box.position;
    const QColor colour = colourOf(*box.track);
    const Qt::PenStyle style = box.ghost                                   ? Qt::DotLine
                               : at.guess                                  ? Qt::DashLine
                               : at.origin == Origin::Tracker && !at.onKey ? Qt::DashDotLine
                                                                           : Qt::SolidLine;
    const double width = (at.onKey && !at.guess ? 2.75 : 1.5) + (box.selected ? 0.75 : 0);
    QRectF rect = view_.toScreen(at.box.rect());
    QPainterPath path;
    if (at.box.hasSize()) {
        path.addRect(rect);
    } else {
        rect = QRectF(view_.toScreen(at.box.centre()) - QPointF(7, 7), QSizeF(14, 14));
        path.addEllipse(rect);
    }
    if (at.occluded) {
        painter_.fillPath(path, QBrush(withAlpha(colour, 130), Qt::BDiagPattern));
    }
    outline(path, colour, width, style);
    if (box.selected && at.box.hasSize() && !box.track->locked) {
        painter_.setPen(QPen(Qt::black, 1));
        painter_.setBrush(Qt::white);
        for (const QPointF corner :
             {rect.topLeft(), rect.topRight(), rect.bottomLeft(), rect.bottomRight()}) {
            painter_.drawRect(QRectF(corner - QPointF(3.5, 3.5), QSizeF(7, 7)));
        }
    }
    QStringList words{box.track->label.simplified(),
                      box.ghost  ? Text::tr("not in view")
                      : at.guess ? Text::tr("guess")
                                 : "",
                      at.occluded ? Text::tr("occluded") : "",
                      box.track->locked ? Text::tr("locked") : ""};
    words.removeAll("");
    chips_.insert(box.selected ? chips_.begin() : chips_.end(),
                  {rect.topLeft() + QPointF(box.selected ? 5 : -1, -2), words.join(" · "),
                   withAlpha(colour, box.ghost || at.guess ? 190 : 255)});
}

void Overlay::drawTrail(const Track& track, Time time, const Footage& footage, bool selected) {
    constexpr Time reach = 1s;
    for (const int direction : {-1, 1}) {
        QPainterPath path;
        for (Time offset{}; offset <= reach && (selected || direction < 0); offset += 50ms) {
            const auto at = positionAt(track, time + direction * offset, footage);
            if (!at || at->guess) {
                break;
            }
            offset == 0s ? path.moveTo(view_.toScreen(at->box.centre()))
                         : path.lineTo(view_.toScreen(at->box.centre()));
        }
        painter_.strokePath(
            path, QPen(withAlpha(colourOf(track), selected ? 255 : 170), selected ? 2 : 1.5,
                       direction < 0 ? Qt::SolidLine : Qt::DotLine, Qt::RoundCap, Qt::RoundJoin));
    }
    if (const auto at = positionAt(track, time, footage); at && !at->guess) {
        painter_.setPen(QPen(QColor(0, 0, 0, 150), 1));
        painter_.setBrush(colourOf(track));
        painter_.drawEllipse(view_.toScreen(at->box.centre()), 3, 3);
    }
}

void Overlay::drawClaim(const CheckedClaim& claim, const QString& caption, bool prominent) {
    const QPointF centre = view_.toScreen(*claim.point);
    const double radius = prominent ? 9 : 5;
    QPainterPath path;
    path.addEllipse(centre, radius, radius);
    for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
        path.moveTo(centre + way * radius * 0.5);
        path.lineTo(centre + way * radius * 1.6);
    }
    if (claim.fails() && claim.truePoint) {
        QPainterPath toTruth(centre);
        toTruth.lineTo(view_.toScreen(*claim.truePoint));
        toTruth.addEllipse(view_.toScreen(*claim.truePoint), 5, 5);
        outline(toTruth, Qt::white, 1.5, Qt::DotLine);
    }
    const QColor colour = claim.fails() ? QColor(255, 96, 72) : claimOnVideo;
    outline(path, colour, prominent ? 2 : 1.25, Qt::SolidLine);
    chips_.insert(
        prominent ? chips_.begin() : chips_.end(),
        {centre + QPointF(radius + 4, -radius), caption, withAlpha(colour, prominent ? 255 : 180)});
}

void Overlay::drawDraft(const QRectF& shares) {
    QPainterPath path;
    path.addRect(view_.toScreen(shares));
    outline(path, Qt::white, 2, Qt::SolidLine);
}

void Overlay::drawCrosshair(QPointF pixel) {
    QPainterPath path({bounds_.left(), pixel.y()});
    path.lineTo(bounds_.right(), pixel.y());
    path.moveTo(pixel.x(), bounds_.top());
    path.lineTo(pixel.x(), bounds_.bottom());
    outline(path, Qt::white, 1, Qt::DashLine);
}

void Overlay::finish() {
    const QFontMetricsF metrics(painter_.font());
    std::vector<QRectF> taken;
    for (const Chip& chip : chips_) {
        const QString text = metrics.elidedText(chip.text, Qt::ElideRight, 220);
        QRectF rect(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height() + 2);
        rect.moveTo(
            std::max(bounds_.left(), std::min(chip.corner.x(), bounds_.right() - rect.width())),
            std::max(bounds_.top(), chip.corner.y() - rect.height()));
        if (!bounds_.adjusted(-200, -200, 4, 4).contains(chip.corner)) {
            continue;
        }
        for (int attempt = 0;
             attempt < 4 && std::ranges::any_of(
                                taken, [&](const QRectF& other) { return other.intersects(rect); });
             ++attempt) {
            rect.translate(0, rect.height() + 1);
        }
        taken.push_back(rect);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(chip.colour);
        painter_.drawRoundedRect(rect, 3, 3);
        painter_.setPen(QColor(0x111111));
        painter_.drawText(rect, Qt::AlignCenter, text);
    }
}

} // namespace eagle
