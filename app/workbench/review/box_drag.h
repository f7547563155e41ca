#pragma once

#include "app/workbench/review/overlay.h"

namespace eagle {

/// Moving or resizing one box with the mouse.
class BoxDrag {
public:
    /// What a press at `pixel` would take hold of: the selected box's edges first, then the
    /// smallest box there. Nothing if there is none.
    static std::optional<BoxDrag> at(QPointF pixel, const std::vector<ShownBox>& boxes,
                                     const PictureView& view);

    TrackId track() const { return track_; }
    Qt::CursorShape cursor() const;
    /// The box with the mouse at `pixel`, inside the picture. Nothing until the mouse has really
    /// moved.
    std::optional<Box> draggedTo(QPointF pixel, const PictureView& view);

private:
    TrackId track_;
    Box box_;
    Qt::Edges edges_; ///< None moves the whole box.
    QPointF pressed_;
    QPointF grasped_; ///< In the picture, which a zoom during the drag does not move.
    bool moved_ = false;
};

} // namespace eagle
