#include "app/workbench/review/timeline_painting.h"

#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"
#include "core/tracks/interpolation.h"

#include <QPainter>
#include <QWidget>

namespace eagle {
namespace {

class TimelinePainter {
public:
    TimelinePainter(QPainter& painter, const QWidget& widget, const ReviewState& state,
                    const TimelineLayout& layout)
        : painter_(painter), palette_(widget.palette()), colours_(Colours::of(palette_)),
          state_(state), layout_(layout), scale_(layout.scale), all_(widget.rect()),
          rows_(all_.adjusted(0, TimelineLayout::rulerHeight, 0, 0)),
          lanes_(rows_.adjusted(TimeScale::namesWidth, 0, 0, 0)) {
        painter_.setFont(smaller(widget.font()));
        painter_.fillRect(all_, palette_.window());
        painter_.fillRect(lanes_, palette_.base());
    }

    void paint() {
        painter_.setClipRect(rows_);
        paintNames();
        painter_.setClipRect(all_.adjusted(TimeScale::namesWidth, 0, 0, 0));
        paintRuler();
        painter_.setRenderHint(QPainter::Antialiasing);
        paintClaims();
        painter_.setClipRect(lanes_);
        for (const auto& bar : layout_.actions) {
            paintAction(bar);
        }
        for (const auto& row : layout_.tracks) {
            if (row.rect.intersects(rows_)) {
                paintTrack(*state_.labels().find(row.track), row.rect);
            }
        }
        paintShades();
    }

private:
    QRectF span(TimeRange range, const QRectF& row) const {
        range = range.clampedTo({scale_.shown.start - 1s, scale_.shown.end + 1s});
        return {QPointF(scale_.x(range.start), row.top()),
                QPointF(scale_.x(range.end), row.bottom())};
    }

    void text(const QRectF& rect, const QString& words, const QColor& colour) {
        painter_.setPen(colour);
        painter_.drawText(rect, int(Qt::AlignVCenter) | Qt::TextDontClip,
                          painter_.fontMetrics().elidedText(words.simplified(), Qt::ElideRight,
                                                            int(rect.width())));
    }

    void paintNames() {
        text(QRectF(8, layout_.actionArea.top(), 150, std::min(22.0, layout_.actionArea.height())),
             Text::tr("Actions"), colours_.muted);
        if (layout_.actions.empty() && !state_.marking()) {
            text(layout_.actionArea.adjusted(TimeScale::namesWidth + 28, 0, 0, 0),
                 Text::tr("Press A where an action starts and again where it ends, or drag here."),
                 colours_.muted);
        }
        if (layout_.tracks.empty()) {
            const QRectF row(8, layout_.actionArea.bottom(), all_.width(), 22);
            text(row, Text::tr("Tracks"), colours_.muted);
            text(row.adjusted(TimeScale::namesWidth + 20, 0, 0, 0),
                 Text::tr("Press N and draw a box on the video to start a track."), colours_.muted);
        }
        painter_.fillRect(QRectF(0, layout_.actionArea.bottom(), all_.width(), 1), colours_.line);
        for (const auto& row : layout_.tracks) {
            const Track& track = *state_.labels().find(row.track);
            if (&track == state_.track()) {
                painter_.fillRect(row.rect, withAlpha(colours_.accent, 70));
            }
            painter_.fillRect(QRectF(8, row.rect.center().y() - 4, 8, 8), colourOf(track));
            text(QRectF(22, row.rect.top(), row.lockButton().left() - 24, row.rect.height()),
                 track.label, track.hidden ? colours_.muted : palette_.text().color());
            const QColor idle = palette_.color(QPalette::Disabled, QPalette::Text);
            icon(track.locked ? "lock-fill" : "unlock", track.locked ? colours_.warning : idle)
                .paint(&painter_, row.lockButton());
            icon(track.hidden ? "eye-slash-fill" : "eye", track.hidden ? colours_.warning : idle)
                .paint(&painter_, row.hideButton());
        }
        painter_.setClipping(false);
        text(QRectF(8, 0, 156, TimelineLayout::rulerHeight - 8), Text::tr("Seconds in the clip"),
             colours_.muted);
    }

    void paintRuler() {
        Time step = 60s;
        for (const Time finer : {30'000ms, 10'000ms, 5000ms, 2000ms, 1000ms, 500ms, 100ms}) {
            step = toSeconds(finer) * scale_.pixelsPerSecond() >= 36 ? finer : step;
        }
        const Time origin = state_.clipRange().start;
        for (Time time = origin + (scale_.shown.start - origin) / step * step;
             time < scale_.shown.end; time += step) {
            const double x = std::floor(scale_.x(time));
            painter_.fillRect(QRectF(x, 4, 1, all_.height()), withAlpha(colours_.line, 150));
            text(QRectF(x + 4, 0, 60, 18), QString::number(toSeconds(time - origin)),
                 colours_.muted);
        }
    }

    void paintClaims() {
        const QRectF band(0, TimelineLayout::rulerHeight - 9, all_.width(), 6);
        int index = 0;
        painter_.setPen(Qt::NoPen);
        for (const CheckedClaim& claim : state_.claims()) {
            const bool active = index++ == state_.activeClaim();
            if (claim.time) {
                const QRectF rect = span(*claim.time, band);
                if (claim.fails() && claim.trueTime) {
                    painter_.fillRect(
                        span(*claim.trueTime, band).translated(0, 7).adjusted(-1, 0, 1, -3),
                        colours_.good);
                }
                painter_.setBrush(
                    withAlpha(claim.fails() ? colours_.bad : colours_.claim, active ? 255 : 190));
                claim.time->empty() ? painter_.drawEllipse(rect.center(), 4, 4)
                                    : painter_.drawRoundedRect(rect, 3, 3);
            }
        }
    }

    void paintAction(const TimelineLayout::ActionBar& bar) {
        const bool selected = state_.action() && state_.action()->id == bar.action.id;
        const QRectF rect = bar.rect.adjusted(0.5, 1, -0.5, -1);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(selected ? colours_.accent : colours_.action);
        painter_.drawRoundedRect(rect, 3, 3);
        QRectF room = (rect & lanes_.adjusted(0, -99, 0, 99)).adjusted(4, 0, -2, 0);
        const double needed = painter_.fontMetrics().horizontalAdvance(bar.action.text);
        // The words of a short action stand beside it, if its lane is free there.
        double free = all_.right();
        for (const auto& other : layout_.actions) {
            free = other.rect.top() == bar.rect.top() && other.rect.left() > bar.rect.left()
                       ? std::min(free, other.rect.left())
                       : free;
        }
        const bool beside =
            needed > room.width() && room.width() < 28 && free - rect.right() - 6 > room.width();
        room = beside ? QRectF(rect.right() + 3, rect.top(), free - rect.right() - 6, rect.height())
                      : room;
        text(room, bar.action.text, selected && !beside ? Qt::white : palette_.text().color());
    }

    void paintTrack(const Track& track, const QRectF& row) {
        const Footage& footage = state_.labels().footage;

        const QColor colour =
            withAlpha(colourOf(track).darker(Colours::isLight(palette_) ? 130 : 100),
                      track.hidden ? 90 : 255);
        const double middle = row.center().y();
        for (const Presence& stretch : presenceIn(track, scale_.shown, footage)) {
            const QRectF rect = span(stretch.range, row);
            painter_.setPen(QPen(colour, stretch.guess ? 1.25 : 3,
                                 stretch.guess ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
            painter_.drawLine(QPointF(rect.left(), middle), QPointF(rect.right(), middle));
        }
        const auto keys = keysIn(track, scale_.shown, footage);
        double lastX = -99;
        for (auto i = keys.start; i < keys.end; ++i) {
            const Key& key = track.keys[i];
            const QPointF at(scale_.x(footage.snap(key.time)), middle);
            if (key.visible && key.occluded) {
                const Time until =
                    i + 1 < track.keys.size() ? track.keys[i + 1].time : footage.step(key.time, 1);
                painter_.fillRect(span({key.time, until}, row.adjusted(0, 2, 0, -2)),
                                  QBrush(colour, Qt::BDiagPattern));
            }
            if (!key.visible) {
                painter_.fillRect(QRectF(at.x() - 1, middle - 5, 2, 10), colour);
            } else if (key.origin == Origin::Person || key.origin == Origin::Sparse) {
                painter_.setPen(QPen(key.origin == Origin::Person ? palette_.text().color()
                                                                  : palette_.base().color(),
                                     1));
                painter_.setBrush(colour);
                painter_.drawPolygon(QPolygonF{at + QPointF(0, -5.5), at + QPointF(5.5, 0),
                                               at + QPointF(0, 5.5), at + QPointF(-5.5, 0)});
            } else if (at.x() - lastX >= 3) {
                painter_.fillRect(QRectF(at.x() - 0.5, middle - 3.5, 1, 7), colour);
                lastX = at.x();
            }
        }
    }

    void paintShades() {
        const TimeRange clip = state_.clipRange();
        for (const TimeRange outside :
             {TimeRange{scale_.shown.start, clip.start}, {clip.end, scale_.shown.end}}) {
            if (!outside.empty()) {
                painter_.fillRect(span(outside, rows_), withAlpha(palette_.window().color(), 170));
            }
        }
        painter_.setClipRect(all_.adjusted(TimeScale::namesWidth, 0, 0, 0));
        for (const TimeRange& missing :
             state_.labels().footage.missingIn(scale_.shown.clampedTo({0s, state_.duration()}))) {
            painter_.fillRect(span(missing, QRectF(0, 0, 1, TimelineLayout::rulerHeight)),
                              QBrush(withAlpha(colours_.muted, 90), Qt::BDiagPattern));
        }
        if (const auto& range = state_.range()) {
            const QRectF rect = span(*range, all_);
            painter_.fillRect(rect, withAlpha(colours_.accent, 45));
            painter_.fillRect(QRectF(rect.left(), 0, 1, rect.height()), colours_.accent);
            painter_.fillRect(QRectF(rect.right(), 0, 1, rect.height()), colours_.accent);
        }
    }

    QPainter& painter_;
    QPalette palette_;
    Colours colours_;
    const ReviewState& state_;
    const TimelineLayout& layout_;
    const TimeScale& scale_;
    QRectF all_;
    QRectF rows_;
    QRectF lanes_;
};

} // namespace

void paintTimeline(QPainter& painter, const QWidget& widget, const ReviewState& state,
                   const TimelineLayout& layout) {
    TimelinePainter(painter, widget, state, layout).paint();
}

} // namespace eagle
