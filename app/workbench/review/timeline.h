#pragma once

#include "app/workbench/review/timeline_layout.h"

#include <QPixmap>
#include <QWidget>

class QScrollBar;

namespace eagle {

/// The open clip's actions and tracks over time. Dragging on the ruler scrubs; on a track's row it
/// selects a range; on an action it moves that or one of its ends; between actions it marks a new
/// one. Ctrl and the wheel zoom.
class Timeline : public QWidget {
    Q_OBJECT
public:
    explicit Timeline(ReviewState& state);

    const TimelineLayout& arrangement() const { return layout_; }
    QSize sizeHint() const override { return {800, 216}; }

Q_SIGNALS:
    /// The selected track's name or the selected action was double-clicked.
    void renameRequested();
    void actionDrawn(eagle::TimeRange range);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    enum class Gesture { None, Scrub, Range, MoveAction, ActionStart, ActionEnd, NewAction };

    void arrange();
    void followState();
    void pressTrack(const TimelineLayout::TrackRow& row, QPoint point);
    Gesture gestureOn(const TimelineLayout::ActionBar& bar, double x) const;
    Time timeAt(double x) const;

    ReviewState& state_;
    TimeRange shown_{0s, 16s};
    TimeRange fitted_;
    TimelineLayout layout_;
    QScrollBar* scrollBar_;
    TrackId revealed_;
    QPixmap still_; ///< Null when it must be drawn again.
    int playheadX_ = 0;

    Gesture gesture_ = Gesture::None;
    double pressedX_ = 0;
    Time pressedAt_{};
    bool moved_ = false;
    std::optional<TimeRange> draft_; ///< Of the action being dragged or drawn.
};

} // namespace eagle
