#pragma once

#include "app/workbench/widgets/message.h"

#include <QDockWidget>

class QPlainTextEdit;
class QTabWidget;

namespace eagle {

class Jobs;

/// Below the workspace: the jobs, and all that the user has been told.
class Drawer : public QDockWidget {
    Q_OBJECT
public:
    explicit Drawer(Jobs& jobs);

    void log(const Message& message);
    void showJobs();
    void showMessages();
    /// For the status bar: says that a job is running while the drawer is closed, and opens it.
    QWidget* indicator() const { return indicator_; }

private:
    QTabWidget* tabs_;
    QPlainTextEdit* log_;
    QWidget* indicator_;
};

} // namespace eagle
