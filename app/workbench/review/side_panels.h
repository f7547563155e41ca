#pragma once

// The tabs beside the pairs. Each is a view of the state, filled only while it is visible.

#include "app/workbench/review/review_state.h"

class QTreeWidget;

namespace eagle {

class Commands;

/// All tracks of the video, those of the open clip first.
QWidget* trackPanel(ReviewState& state, const Commands& commands);
/// The clip's past, current and future actions and its trajectories, as a model's prompt has them.
QWidget* contextPanel(ReviewState& state);
/// The project's steps. Any one can be undone or redone, if no later step builds on it.
QWidget* historyPanel(Document& document);

/// A flat table that leaves the keys to the workspace. Its first column takes the spare width.
QTreeWidget* panelTable(const QStringList& headings, int columnWidth);

/// Calls `fill` now if `panel` is visible, or else when it is next shown, each time that the result
/// is called.
std::function<void()> whenVisible(QWidget* panel, std::function<void()> fill);

} // namespace eagle
