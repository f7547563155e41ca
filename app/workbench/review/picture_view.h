#pragma once

#include "core/media/frame_server.h"

#include <QRectF>

namespace eagle {

/// Where the picture lies in the canvas: the one place that turns 0 to 1 into pixels and back.
class PictureView {
public:
    void setSizes(QSize canvas, QSize picture, double pixelRatio);
    /// Keeps the picture's point under `anchor` there.
    void zoomBy(double factor, QPointF anchor);
    void panBy(QPointF pixels);
    void fit();

    double zoom() const { return zoom_; }
    /// The whole picture, on whole device pixels, so that an unzoomed frame is copied and not
    /// resampled.
    QRectF frame() const;
    Viewport viewport() const;

    QPointF toScreen(QPointF share) const;
    QRectF toScreen(const QRectF& shares) const {
        return {toScreen(shares.topLeft()), toScreen(shares.bottomRight())};
    }
    QPointF toPicture(QPointF pixel) const;

private:
    QSizeF zoomedSize() const;
    void keepInView();

    QSizeF canvas_{640, 360};
    QSizeF picture_{16, 9};
    double pixelRatio_ = 1;
    double zoom_ = 1;
    QPointF centre_{0.5, 0.5}; ///< The picture's point in the middle of the canvas.
};

} // namespace eagle
