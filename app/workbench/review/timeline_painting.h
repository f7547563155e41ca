#pragma once

#include "app/workbench/review/timeline_layout.h"

class QPainter;

namespace eagle {

/// Draws all of the timeline that does not move with the playhead.
void paintTimeline(QPainter& painter, const QWidget& widget, const ReviewState& state,
                   const TimelineLayout& layout);

} // namespace eagle
