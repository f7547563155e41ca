#pragma once

#include "app/workbench/review/review_state.h"
#include "app/workbench/review/time_scale.h"

#include <QRectF>

namespace eagle {

/// Where everything lies in the timeline: under the ruler, the actions in as many lanes as they
/// overlap, then a row for each track. Rows shrink so that all are in view, and scroll only when
/// they would be too thin to read.
struct TimelineLayout {
    static constexpr int rulerHeight = 28;
    static constexpr int thinnestRow = 13;

    struct ActionBar {
        Action action;
        QRectF rect;
    };
    struct TrackRow {
        TrackId track;
        QRectF rect; ///< Across the whole view.

        QRect hideButton() const;
        QRect lockButton() const;
    };

    TimeScale scale;
    QRectF actionArea;
    std::vector<ActionBar> actions;
    std::vector<TrackRow> tracks;
    int overflow = 0; ///< How far the rows can scroll.

    static TimelineLayout of(const ReviewState& state, TimeRange shown, QSize size, int scrolled);

    const ActionBar* actionAt(QPointF point) const;
    const TrackRow* trackAt(QPointF point) const;
};

} // namespace eagle
