#include "app/workbench/review/timeline_layout.h"

#include "core/instruct/clip_context.h"

namespace eagle {

QRect TimelineLayout::TrackRow::hideButton() const {
    return {TimeScale::namesWidth - 20, qRound(rect.center().y()) - 6, 12, 12};
}

QRect TimelineLayout::TrackRow::lockButton() const {
    return hideButton().translated(-18, 0);
}

TimelineLayout TimelineLayout::of(const ReviewState& state, TimeRange shown, QSize size,
                                  int scrolled) {
    constexpr double narrowestBar = 5;
    TimelineLayout layout{{shown, size.width()}};
    std::vector<double> laneEnds;
    std::vector<int> lanes;
    for (const Action& action : state.labels().actions) {
        if (happensIn(action.range, shown)) {
            const double left = layout.scale.x(action.range.start);
            const double right = std::max(layout.scale.x(action.range.end), left + narrowestBar);
            const auto lane =
                std::ranges::find_if(laneEnds, [&](double end) { return end <= left + 0.5; }) -
                laneEnds.begin();
            laneEnds.resize(std::max<std::size_t>(laneEnds.size(), lane + 1));
            laneEnds[lane] = right;
            lanes.push_back(int(lane));
            layout.actions.push_back({action, QRectF(left, 0, right - left, 0)});
        }
    }
    const std::vector<const Track*> tracks = state.tracksOfClip();
    const int laneCount = std::max(1, int(laneEnds.size()));
    const int rows = laneCount + int(tracks.size());
    const int room = size.height() - rulerHeight - 2;
    const int height = std::clamp(room / rows, thinnestRow, 22);
    layout.overflow = std::max(0, rows * height - room);
    const int top = rulerHeight + 1 - std::clamp(scrolled, 0, layout.overflow);

    layout.actionArea = QRectF(0, top, size.width(), laneCount * height);
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        layout.actions[i].rect.moveTop(top + lanes[i] * height);
        layout.actions[i].rect.setHeight(height);
    }
    for (const Track* track : tracks) {
        layout.tracks.push_back(
            {track->id,
             QRectF(0, layout.actionArea.bottom() + double(layout.tracks.size()) * height,
                    size.width(), height)});
    }
    return layout;
}

const TimelineLayout::ActionBar* TimelineLayout::actionAt(QPointF point) const {
    for (const double slack : {0.0, 3.0}) {
        const auto found = std::ranges::find_if(actions, [&](const ActionBar& bar) {
            return bar.rect.adjusted(-slack, 0, slack, 0).contains(point);
        });
        if (found != actions.end() && point.x() >= TimeScale::namesWidth &&
            point.y() > rulerHeight) {
            return &*found;
        }
    }
    return nullptr;
}

const TimelineLayout::TrackRow* TimelineLayout::trackAt(QPointF point) const {
    const auto found =
        std::ranges::find_if(tracks, [&](const TrackRow& row) { return row.rect.contains(point); });
    return found != tracks.end() && point.y() > rulerHeight ? &*found : nullptr;
}

} // namespace eagle
