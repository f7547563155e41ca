#pragma once

#include "app/workbench/review/box_drag.h"
#include "app/workbench/review/review_state.h"

#include <QWidget>

namespace eagle {

/// The video with its boxes, trails and claimed points. The mouse selects, moves and resizes boxes,
/// zooms with the wheel and pans by dragging the picture.
class Canvas : public QWidget {
    Q_OBJECT
public:
    using Drawn = std::function<void(Time time, const Box& box)>;

    explicit Canvas(ReviewState& state);

    const PictureView& view() const { return view_; }
    void zoomBy(double factor);
    void fit();
    bool showsTrails() const { return trails_; }
    void showTrails(bool shown);

    /// Lets the user draw a box, by dragging or with two clicks. It stays on screen until
    /// `stopDrawing`.
    void startDrawing(Drawn drawn);
    void stopDrawing();
    bool drawing() const { return drawn_ != nullptr; }

Q_SIGNALS:
    /// For benchmarks: the frame at `time` has been drawn.
    void painted(eagle::Time time, bool sharp);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    std::vector<ShownBox> boxes() const;
    void paintPicture(QPainter& painter);
    void paintClaims(Overlay& overlay) const;
    void paintHint(QPainter& painter) const;
    void viewChanged();
    void finishDraft();

    ReviewState& state_;
    PictureView view_;
    bool trails_ = true;
    QPointF mouse_;
    bool panning_ = false;
    std::optional<BoxDrag> drag_;
    std::optional<Box> dragged_;
    Drawn drawn_;
    std::optional<QPointF> draftCorner_;
    std::optional<QRectF> draft_;
};

} // namespace eagle
