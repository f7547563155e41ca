#include "app/workbench/review/canvas.h"

#include "app/workbench/widgets/theme.h"
#include "core/tracks/corrections.h"
#include "core/workflows/track_edits.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace eagle {

Canvas::Canvas(ReviewState& state) : state_(state) {
    setAccessibleName(tr("Video"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(320, 180);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&state_.player(), &Player::shownChanged, this, &Canvas::viewChanged);
    connect(&state_, &ReviewState::changed, this, &Canvas::viewChanged);
    connect(&state_.player(), &Player::positionChanged, this, [this] {
        drag_.reset();
        dragged_.reset();
    });
}

void Canvas::viewChanged() {
    const Footage& footage = state_.labels().footage;
    const auto frame = footage.frameAt(state_.player().position());
    const QSize picture =
        footage.empty() ? QSize(16, 9) : footage.sourceOf(frame.value_or(FrameNumber{})).file.size;
    view_.setSizes(size(), picture, devicePixelRatio());
    state_.player().setViewport(view_.viewport());
    update();
}

void Canvas::zoomBy(double factor) {
    const auto at = state_.track() ? positionAt(*state_.track(), state_.player().position(),
                                                state_.labels().footage)
                                   : std::nullopt;
    view_.zoomBy(factor, at ? view_.toScreen(at->box.centre()) : QRectF(rect()).center());
    viewChanged();
}

void Canvas::fit() {
    view_.fit();
    viewChanged();
}

void Canvas::showTrails(bool shown) {
    trails_ = shown;
    update();
}

void Canvas::startDrawing(Drawn drawn) {
    state_.player().pause();
    stopDrawing();
    drawn_ = std::move(drawn);
    setCursor(Qt::CrossCursor);
}

void Canvas::stopDrawing() {
    drawn_ = nullptr;
    draftCorner_.reset();
    draft_.reset();
    drag_.reset();
    dragged_.reset();
    unsetCursor();
    update();
}

std::vector<ShownBox> Canvas::boxes() const {
    const Time time = state_.player().shown().time;
    const Track* selected = state_.track();
    std::vector<ShownBox> shown;
    for (const Track& track : state_.labels().tracks) {
        if (track.hidden) {
            continue;
        }
        if (dragged_ && drag_->track() == track.id) {
            shown.push_back(
                {&track, {.box = *dragged_, .onKey = true, .origin = Origin::Person}, true});
        } else if (const auto at = positionAt(track, time, state_.labels().footage)) {
            shown.push_back({&track, *at, &track == selected});
        } else if (const auto near = &track == selected && !state_.player().playing()
                                         ? nearestBox(track, time)
                                         : std::nullopt) {
            shown.push_back({&track, {*near}, true, true});
        }
    }
    std::ranges::stable_partition(shown, [](const ShownBox& box) { return !box.selected; });
    return shown;
}

void Canvas::paintPicture(QPainter& painter) {
    const Player& player = state_.player();
    const QRectF picture = view_.toScreen(player.shown().region);
    const QColor surround = Colours::of(palette()).surround;
    if (!player.shown().image.isNull()) {
        for (const QRect& margin : QRegion(rect()) - picture.toRect().adjusted(1, 1, -1, -1)) {
            painter.fillRect(margin, surround);
        }
        painter.drawImage(picture, player.shown().image);
        return;
    }
    painter.fillRect(rect(), surround);
    painter.fillRect(view_.frame(), QColor(0x2b2b2b));
    const Footage& footage = state_.labels().footage;
    QString why = player.trouble();
    if (why.isEmpty() && !footage.frameAt(player.position())) {
        why = footage.empty() ? fill(tr("“%1” has no footage yet. Drop its video file here."),
                                     state_.labels().video.name)
                              : tr("There is no footage at this time.");
    }
    painter.setPen(QColor(0xb0b0b0));
    painter.drawText(rect().adjusted(48, 24, -48, 0), int(Qt::AlignHCenter) | Qt::TextWordWrap,
                     why);
}

void Canvas::paintClaims(Overlay& overlay) const {
    const Time time = state_.player().shown().time;
    int index = 0;
    for (const CheckedClaim& claim : state_.claims()) {
        const bool active = index++ == state_.activeClaim();
        if (claim.point) {
            const bool now =
                !claim.time || (time > claim.time->start - 250ms && time < claim.time->end + 250ms);
            const QString place = fill(QString("(%1, %2)"), decimal(claim.point->x(), 3),
                                       decimal(claim.point->y(), 3));
            const QString when =
                claim.time
                    ? fill(tr("%1 s"),
                           decimal(toSeconds(claim.time->start - state_.clipRange().start), 2))
                    : QString();
            const QString miss =
                claim.fails() && claim.truePoint
                    ? fill(tr(", %1 away"),
                           decimal(QLineF(*claim.point, *claim.truePoint).length(), 2))
                    : QString();
            overlay.drawClaim(claim, now || active ? (place + ' ' + when).trimmed() + miss : when,
                              now);
        }
    }
}

void Canvas::paintHint(QPainter& painter) const {
    QString hint;
    if (drawing() && !draft_) {
        hint = tr("Drag a box around the object. Esc cancels.");
    } else if (state_.marking()) {
        hint = tr("Marking an action: press A again where it ends. Esc cancels.");
    } else if (view_.zoom() > 1) {
        hint = fill(tr("Zoom %1%. Press 0 to fit."), qRound(100 * view_.zoom()));
    }
    if (!hint.isEmpty()) {
        QRectF plate(0, 0, painter.fontMetrics().horizontalAdvance(hint) + 24,
                     painter.fontMetrics().height() + 10);
        plate.moveCenter({width() / 2.0, height() - plate.height()});
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, 190));
        painter.drawRoundedRect(plate, 4, 4);
        painter.setPen(Qt::white);
        painter.drawText(plate, Qt::AlignCenter, hint);
    }
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintPicture(painter);
    const Player::Shown& shown = state_.player().shown();
    Overlay overlay(painter, view_, view_.frame() & QRectF(rect()));
    for (const ShownBox& box : boxes()) {
        if (trails_ && !dragged_) {
            overlay.drawTrail(*box.track, shown.time, state_.labels().footage, box.selected);
        }
        overlay.drawBox(box);
    }
    paintClaims(overlay);
    overlay.finish();
    if (draft_) {
        overlay.drawDraft(*draft_);
    } else if (drawing() && underMouse()) {
        overlay.drawCrosshair(mouse_);
    }
    paintHint(painter);
    if (!shown.image.isNull()) {
        Q_EMIT painted(shown.time, shown.sharp);
    }
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    viewChanged();
}

void Canvas::wheelEvent(QWheelEvent* event) {
    view_.zoomBy(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
    viewChanged();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    mouse_ = event->position();
    panning_ = event->button() == Qt::MiddleButton;
    if (panning_) {
        return;
    }
    Player& player = state_.player();
    player.pause();
    if (player.shown().time !=
        player.position()) { // A box set on a preview would land on another frame.
        return;
    }
    if (drawing()) {
        if (event->button() == Qt::LeftButton && !draftCorner_) {
            draftCorner_ = view_.toPicture(mouse_);
        }
        return;
    }
    const auto grasped = BoxDrag::at(mouse_, boxes(), view_);
    if (grasped || view_.zoom() == 1) {
        state_.select(grasped ? grasped->track() : TrackId{});
    }
    if (event->button() == Qt::LeftButton) {
        drag_ = grasped && !state_.track()->locked ? grasped : std::nullopt;
        panning_ = !drag_;
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF shift = event->position() - std::exchange(mouse_, event->position());
    if (panning_) {
        view_.panBy(shift);
        viewChanged();
    } else if (drawing()) {
        if (draftCorner_) {
            draft_ =
                QRectF(*draftCorner_, view_.toPicture(mouse_)).normalized() & QRectF(0, 0, 1, 1);
        }
        update();
    } else if (drag_) {
        dragged_ = drag_->draggedTo(mouse_, view_);
        update();
    } else {
        const auto hovered = BoxDrag::at(mouse_, boxes(), view_);
        setCursor(hovered            ? hovered->cursor()
                  : view_.zoom() > 1 ? Qt::OpenHandCursor
                                     : Qt::ArrowCursor);
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(panning_, false) || event->button() != Qt::LeftButton) {
        return;
    }
    mouseMoveEvent(event);
    if (drawing()) {
        finishDraft();
        return;
    }
    const auto drag = std::exchange(drag_, std::nullopt);
    if (const auto box = std::exchange(dragged_, std::nullopt);
        box && state_.labels().find(drag->track())) {
        state_.document().apply(
            edits::setBox(*state_.labels().find(drag->track()), state_.player().position(), *box));
    }
    update();
}

void Canvas::finishDraft() {
    // After a mere click, the opposite corner is still to come.
    if (const QRectF pixels = view_.toScreen(draft_.value_or(QRectF()));
        pixels.width() >= 4 && pixels.height() >= 4) {
        draftCorner_.reset();
        unsetCursor();
        std::exchange(drawn_, nullptr)(state_.player().position(), Box::of(*draft_));
    }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (drawing() || BoxDrag::at(event->position(), boxes(), view_)) {
        mousePressEvent(event);
    } else {
        fit();
    }
}

} // namespace eagle
