#pragma once

#include "app/workbench/review/picture_view.h"
#include "core/instruct/checks.h"
#include "core/tracks/interpolation.h"

class QPainter;

namespace eagle {

/// A track as it stands on the frame that is on screen.
struct ShownBox {
    const Track* track = nullptr;
    Position position;
    bool selected = false;
    /// The selected track where it is absent: its nearest box, which dragging makes real.
    bool ghost = false;
};

/// Draws over the video. Outlines are two-tone, so that they show on any footage, and their line
/// tells where a box comes from: solid on a key, thin between keys, dashed for a guess, dash-dot
/// for a tracker's proposal and dotted for a ghost.
class Overlay {
public:
    Overlay(QPainter& painter, const PictureView& view, const QRectF& bounds);

    void drawBox(const ShownBox& box);
    /// The centre's path over the seconds around `time`.
    void drawTrail(const Track& track, Time time, const Footage& footage, bool selected);
    /// A prominent one that is wrong is joined to where the labels have it.
    void drawClaim(const CheckedClaim& claim, const QString& caption, bool prominent);
    void drawDraft(const QRectF& shares);
    void drawCrosshair(QPointF pixel);
    /// Draws the captions, over all else and clear of each other.
    void finish();

private:
    struct Chip {
        QPointF corner;
        QString text;
        QColor colour;
    };

    void outline(const QPainterPath& path, const QColor& colour, double width, Qt::PenStyle style);

    QPainter& painter_;
    const PictureView& view_;
    QRectF bounds_;
    std::vector<Chip> chips_;
};

} // namespace eagle
