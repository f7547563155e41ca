#include "app/workbench/review/picture_view.h"

#include <cmath>

namespace eagle {

void PictureView::setSizes(QSize canvas, QSize picture, double pixelRatio) {
    canvas_ = canvas.expandedTo({16, 16});
    picture_ = picture;
    pixelRatio_ = pixelRatio;
    keepInView();
}

void PictureView::zoomBy(double factor, QPointF anchor) {
    const QPointF under = toPicture(anchor);
    zoom_ = std::clamp(zoom_ * factor, 1.0, 16.0);
    panBy(anchor - toScreen(under));
}

void PictureView::panBy(QPointF pixels) {
    centre_ -= QPointF(pixels.x() / zoomedSize().width(), pixels.y() / zoomedSize().height());
    keepInView();
}

void PictureView::fit() {
    zoom_ = 1;
    keepInView();
}

QSizeF PictureView::zoomedSize() const {
    return picture_.scaled(canvas_, Qt::KeepAspectRatio) * zoom_;
}

void PictureView::keepInView() {
    const double halfWidth = std::min(0.5, canvas_.width() / zoomedSize().width() / 2);
    const double halfHeight = std::min(0.5, canvas_.height() / zoomedSize().height() / 2);
    centre_ = {std::clamp(centre_.x(), halfWidth, 1 - halfWidth),
               std::clamp(centre_.y(), halfHeight, 1 - halfHeight)};
}

QRectF PictureView::frame() const {
    // Even sides suit pictures whose colour is stored at half size.
    const auto even = [this](double length) {
        return std::max(2.0, 2 * std::floor(length * pixelRatio_ / 2 + 0.01)) / pixelRatio_;
    };
    const auto whole = [this](double place) {
        return std::round(place * pixelRatio_) / pixelRatio_;
    };
    const QSizeF size(even(zoomedSize().width()), even(zoomedSize().height()));
    return {QPointF(whole(canvas_.width() / 2 - centre_.x() * size.width()),
                    whole(canvas_.height() / 2 - centre_.y() * size.height())),
            size};
}

Viewport PictureView::viewport() const {
    return {QRectF(toPicture({0, 0}), toPicture({canvas_.width(), canvas_.height()})) &
                QRectF(0, 0, 1, 1),
            (frame().size() * pixelRatio_).toSize()};
}

QPointF PictureView::toScreen(QPointF share) const {
    const QRectF all = frame();
    return all.topLeft() + QPointF(share.x() * all.width(), share.y() * all.height());
}

QPointF PictureView::toPicture(QPointF pixel) const {
    const QRectF all = frame();
    return {(pixel.x() - all.left()) / all.width(), (pixel.y() - all.top()) / all.height()};
}

} // namespace eagle
