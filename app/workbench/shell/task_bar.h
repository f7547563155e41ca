#pragma once

class QWidget;

namespace eagle {

class Tasks;

/// For the status bar: the latest task's progress, the time that it has left, and a way to cancel
/// it.
QWidget* taskBar(Tasks& tasks);

} // namespace eagle
