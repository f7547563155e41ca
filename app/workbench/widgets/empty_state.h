#pragma once

#include <QWidget>

class QAction;

namespace eagle {

/// What an empty panel shows: one sentence, and a button for each way on.
QWidget* emptyState(const QString& sentence, const QList<QAction*>& actions);

} // namespace eagle
