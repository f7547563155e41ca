#include "app/workbench/review/box_drag.h"

namespace eagle {
namespace {

constexpr double grasp = 6;

Qt::Edges edgesAt(QPointF pixel, const QRectF& rect) {
    // In a small box the edges give way, so that its middle can still be grasped.
    const double inward = std::min(grasp, std::min(rect.width(), rect.height()) / 4);
    Qt::Edges edges;
    edges.setFlag(Qt::LeftEdge, pixel.x() < rect.left() + inward);
    edges.setFlag(Qt::RightEdge, pixel.x() > rect.right() - inward);
    edges.setFlag(Qt::TopEdge, pixel.y() < rect.top() + inward);
    edges.setFlag(Qt::BottomEdge, pixel.y() > rect.bottom() - inward);
    return edges;
}

} // namespace

std::optional<BoxDrag> BoxDrag::at(QPointF pixel, const std::vector<ShownBox>& boxes,
                                   const PictureView& view) {
    std::optional<BoxDrag> best;
    double bestRank = 0;
    for (const ShownBox& shown : boxes) {
        const Box& box = shown.position.box;
        const QRectF rect = view.toScreen(box.rect());
        const double reach = box.hasSize() ? grasp : 10;
        if (!rect.adjusted(-reach, -reach, reach, reach).contains(pixel)) {
            continue;
        }
        const Qt::Edges edges =
            box.hasSize() && shown.selected ? edgesAt(pixel, rect) : Qt::Edges();
        // The selected box wins over one of like size, but a small one inside it stays within
        // reach.
        const double rank = edges ? -1 : box.w * box.h * (shown.selected ? 0.2 : 1);
        if (!best || rank < bestRank) {
            bestRank = rank;
            best.emplace();
            best->track_ = shown.track->id;
            best->box_ = box;
            best->edges_ = edges;
            best->pressed_ = pixel;
            best->grasped_ = view.toPicture(pixel);
        }
    }
    return best;
}

Qt::CursorShape BoxDrag::cursor() const {
    const bool sideways = edges_ & (Qt::LeftEdge | Qt::RightEdge);
    const bool upright = edges_ & (Qt::TopEdge | Qt::BottomEdge);
    if (sideways && upright) {
        return edges_.testFlag(Qt::LeftEdge) == edges_.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                             : Qt::SizeBDiagCursor;
    }
    if (sideways || upright) {
        return sideways ? Qt::SizeHorCursor : Qt::SizeVerCursor;
    }
    return Qt::SizeAllCursor;
}

std::optional<Box> BoxDrag::draggedTo(QPointF pixel, const PictureView& view) {
    moved_ = moved_ || (pixel - pressed_).manhattanLength() > 3;
    if (!moved_) {
        return std::nullopt;
    }
    const QPointF shift = view.toPicture(pixel) - grasped_;
    const Box moved{std::clamp(box_.x + shift.x(), 0.0, 1.0),
                    std::clamp(box_.y + shift.y(), 0.0, 1.0), box_.w, box_.h};
    if (!box_.hasSize()) {
        return moved;
    }
    const auto along = [this](Qt::Edge edge, double distance) {
        return edges_.testFlag(edge) ? distance : 0;
    };
    const QRectF rect =
        !edges_ ? moved.rect()
                : box_.rect()
                      .adjusted(along(Qt::LeftEdge, shift.x()), along(Qt::TopEdge, shift.y()),
                                along(Qt::RightEdge, shift.x()), along(Qt::BottomEdge, shift.y()))
                      .normalized();
    const Box inside = Box::of(rect & QRectF(0, 0, 1, 1));
    return inside.hasSize() ? inside : box_;
}

} // namespace eagle
