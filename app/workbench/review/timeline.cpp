#include "app/workbench/review/timeline.h"

#include "app/workbench/review/timeline_painting.h"
#include "app/workbench/widgets/theme.h"
#include "core/tracks/interpolation.h"
#include "core/workflows/review_edits.h"
#include "core/workflows/track_edits.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace eagle {

Timeline::Timeline(ReviewState& state) : state_(state), scrollBar_(new QScrollBar(this)) {
    setAccessibleName(tr("Timeline"));
    setMouseTracking(true);
    setMinimumHeight(TimelineLayout::rulerHeight + 4 * TimelineLayout::thinnestRow);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(scrollBar_, &QScrollBar::valueChanged, this, &Timeline::arrange);
    connect(&state_, &ReviewState::changed, this, &Timeline::followState);
    connect(&state_.player(), &Player::positionChanged, this, [this] {
        const Time position = state_.player().position();
        if (!shown_.contains(position) && gesture_ == Gesture::None) {
            shown_ = {position - shown_.length() / 2, position + shown_.length() / 2};
            arrange();
        }
        const int x = qRound(layout_.scale.x(position));
        const QRect strip(-7, 0, 15, height());
        update(state_.marking()
                   ? QRegion(rect())
                   : QRegion(strip.translated(x, 0)) + strip.translated(playheadX_, 0));
    });
}

void Timeline::followState() {
    const TimeRange fitted =
        TimeScale::around(state_.clipRange().start, state_.labels().rules.length);
    if (std::exchange(fitted_, fitted) != fitted) {
        shown_ = fitted;
    }
    arrange();
    const TrackId selected = state_.track() ? state_.track()->id : TrackId{};
    const auto row = std::ranges::find(layout_.tracks, selected, &TimelineLayout::TrackRow::track);
    if (std::exchange(revealed_, selected) != selected && row != layout_.tracks.end()) {
        const double hidden = std::max(0.0, row->rect.bottom() - height()) -
                              std::max(0.0, TimelineLayout::rulerHeight - row->rect.top());
        scrollBar_->setValue(scrollBar_->value() + int(std::ceil(hidden)));
    }
}

void Timeline::arrange() {
    layout_ = TimelineLayout::of(state_, shown_, size(), scrollBar_->value());
    scrollBar_->setGeometry(width() - 12, TimelineLayout::rulerHeight, 12,
                            height() - TimelineLayout::rulerHeight);
    scrollBar_->setVisible(layout_.overflow > 0);
    scrollBar_->setPageStep(height());
    scrollBar_->setMaximum(layout_.overflow);
    still_ = {};
    update();
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    if (still_.isNull()) {
        still_ = QPixmap(size() * devicePixelRatio());
        still_.setDevicePixelRatio(devicePixelRatio());
        QPainter painter(&still_);
        paintTimeline(painter, *this, state_, layout_);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, still_);
    painter.setClipRect(rect().adjusted(TimeScale::namesWidth, 0, 0, 0));
    const Colours colours = Colours::of(palette());
    const Time position = state_.player().position();
    if (const auto draft =
            state_.marking() ? std::optional(TimeRange{*state_.marking(), position}) : draft_) {
        const QRectF bar(QPointF(layout_.scale.x(draft->start), layout_.actionArea.top()),
                         QPointF(layout_.scale.x(draft->end), layout_.actionArea.bottom() - 1));
        painter.setPen(colours.warning);
        painter.setBrush(withAlpha(colours.warning, 90));
        painter.drawRect(bar.normalized());
    }
    playheadX_ = qRound(layout_.scale.x(position));
    painter.fillRect(playheadX_, 0, 1, height(), palette().text());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().text());
    painter.drawPolygon(QPolygonF{{-5, 0}, {5, 0}, {0, 7}}.translated(playheadX_ + 0.5, 0));
}

bool Timeline::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        still_ = {};
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QString text;
        if (const auto* bar = layout_.actionAt(help->pos())) {
            text = fill(tr("%1\n%2 to %3"), bar->action.text, clockText(bar->action.range.start),
                        clockText(bar->action.range.end));
        } else if (const auto* row = layout_.trackAt(help->pos());
                   row && help->x() < TimeScale::namesWidth) {
            const Track& track = *state_.labels().find(row->track);
            text = fill(tr("%1 (track %2)"), track.label, track.name);
        }
        QToolTip::showText(help->globalPos(), plainToolTip(text), this);
        return true;
    }
    return QWidget::event(event);
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void Timeline::wheelEvent(QWheelEvent* event) {
    const double notches = event->angleDelta().y() / 120.0;
    if (event->modifiers() & Qt::ControlModifier) {
        const Time anchor =
            layout_.scale.timeAt(std::max<double>(event->position().x(), TimeScale::namesWidth));
        const double length = toSeconds(shown_.length());
        const double factor =
            std::clamp(length * std::pow(0.8, notches), 0.5, 4 * toSeconds(fitted_.length())) /
            length;
        shown_ = {anchor - fromSeconds(toSeconds(anchor - shown_.start) * factor),
                  anchor + fromSeconds(toSeconds(shown_.end - anchor) * factor)};
        shown_ = std::chrono::abs(shown_.length() - fitted_.length()) < fitted_.length() / 12
                     ? fitted_
                     : shown_;
    } else if ((event->modifiers() & Qt::ShiftModifier) || event->angleDelta().x() != 0) {
        const Time shift = fromSeconds(toSeconds(shown_.length()) *
                                       -(notches + event->angleDelta().x() / 120.0) / 10);
        shown_ = {shown_.start + shift, shown_.end + shift};
    } else {
        scrollBar_->setValue(scrollBar_->value() -
                             qRound(notches * 2 * TimelineLayout::thinnestRow));
    }
    arrange();
}

Time Timeline::timeAt(double x) const {
    return state_.labels().footage.snap(
        std::clamp(layout_.scale.timeAt(x), Time{}, state_.duration()));
}

Timeline::Gesture Timeline::gestureOn(const TimelineLayout::ActionBar& bar, double x) const {
    const double edge = std::min(6.0, bar.rect.width() / 4);
    if (x > bar.rect.right() - edge) {
        return Gesture::ActionEnd;
    }
    return x < bar.rect.left() + edge ? Gesture::ActionStart : Gesture::MoveAction;
}

void Timeline::pressTrack(const TimelineLayout::TrackRow& row, QPoint point) {
    const Track track = *state_.labels().find(row.track);
    if (row.hideButton().adjusted(-3, -3, 3, 3).contains(point)) {
        state_.document().apply(edits::hideTrack(track, !track.hidden));
    } else if (row.lockButton().adjusted(-3, -3, 3, 3).contains(point)) {
        state_.document().apply(edits::lockTrack(track, !track.locked));
    } else {
        gesture_ = point.x() >= TimeScale::namesWidth ? Gesture::Range : Gesture::None;
        for (const int direction : {-1, 1}) {
            const auto key = neighbourKey(track, pressedAt_, direction, state_.labels().footage);
            if (key && !keyAt(track, pressedAt_, state_.labels().footage) &&
                std::abs(layout_.scale.x(*key) - point.x()) <= 5) {
                pressedAt_ = *key;
            }
        }
        state_.select(track.id);
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    pressedX_ = event->position().x();
    pressedAt_ = timeAt(pressedX_);
    moved_ = false;
    gesture_ = Gesture::None;
    if (const auto* bar = layout_.actionAt(event->position())) {
        gesture_ = gestureOn(*bar, pressedX_);
        state_.select(bar->action.id);
    } else if (const auto* row = layout_.trackAt(event->position())) {
        pressTrack(*row, event->pos());
    } else if (pressedX_ >= TimeScale::namesWidth) {
        const bool amongActions = event->position().y() > TimelineLayout::rulerHeight &&
                                  layout_.actionArea.contains(event->position());
        gesture_ = amongActions                               ? Gesture::NewAction
                   : (event->modifiers() & Qt::ShiftModifier) ? Gesture::Range
                                                              : Gesture::Scrub;
    }
    if (event->button() != Qt::LeftButton) {
        gesture_ = Gesture::None;
    } else if (gesture_ == Gesture::Scrub) {
        state_.player().pause();
        state_.seekWithinClip(pressedAt_);
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (gesture_ == Gesture::None) {
        const auto* bar = layout_.actionAt(event->position());
        setCursor(!bar                                        ? Qt::ArrowCursor
                  : gestureOn(*bar, x) == Gesture::MoveAction ? Qt::OpenHandCursor
                                                              : Qt::SizeHorCursor);
        return;
    }
    moved_ = moved_ || std::abs(x - pressedX_) > 3 || gesture_ == Gesture::Scrub;
    if (!moved_) {
        return;
    }
    const Time time = timeAt(x);
    const TimeRange swept{std::min(pressedAt_, time), std::max(pressedAt_, time)};
    const TimeRange old = state_.action() ? state_.action()->range : TimeRange{};
    const Time shift =
        std::clamp(time - pressedAt_, -old.start, std::max(Time{}, state_.duration() - old.end));
    Time looked = time;
    if (gesture_ == Gesture::Range) {
        state_.setRange(swept);
    } else if (gesture_ == Gesture::NewAction) {
        draft_ = swept;
    } else if (gesture_ == Gesture::ActionStart) {
        draft_ = {std::min(time, old.end), old.end};
    } else if (gesture_ == Gesture::ActionEnd) {
        draft_ = {old.start, std::max(time, old.start)};
    } else if (gesture_ == Gesture::MoveAction) {
        draft_ = {old.start + shift, old.end + shift};
        looked = draft_->start;
    }
    state_.player().pause();
    state_.seekWithinClip(looked);
    update();
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const Gesture gesture = std::exchange(gesture_, Gesture::None);
    const auto draft = std::exchange(draft_, std::nullopt);
    if (gesture == Gesture::None || gesture == Gesture::Scrub) {
        return;
    }
    if (gesture == Gesture::Range && moved_ && state_.range()) {
        state_.seekWithinClip(state_.range()->start);
    } else if (gesture == Gesture::NewAction && draft) {
        Q_EMIT actionDrawn(*draft);
    } else if (draft && state_.action()) {
        state_.document().apply(edits::moveAction(*state_.action(), *draft));
    } else if (!moved_) {
        if (state_.range() && !state_.range()->contains(pressedAt_)) {
            state_.setRange({});
        }
        state_.seekWithinClip(pressedAt_);
    }
    update();
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto* row = layout_.trackAt(event->position());
    if (layout_.actionAt(event->position()) ||
        (row && event->position().x() < row->lockButton().left() - 3)) {
        Q_EMIT renameRequested();
    } else {
        mousePressEvent(event);
    }
}

} // namespace eagle
