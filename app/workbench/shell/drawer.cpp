#include "app/workbench/shell/drawer.h"

#include "app/workbench/document/jobs.h"
#include "app/workbench/shell/job_list.h"
#include "app/workbench/widgets/icons.h"

#include <QPlainTextEdit>
#include <QTabWidget>
#include <QToolButton>

namespace eagle {

Drawer::Drawer(Jobs& jobs) : tabs_(new QTabWidget), log_(new QPlainTextEdit) {
    log_->setObjectName("messages");
    log_->setReadOnly(true);
    log_->setMaximumBlockCount(5000);
    log_->setFrameShape(QFrame::NoFrame);
    log_->setPlaceholderText(tr("Nothing to report."));
    auto* close = new QToolButton;
    auto* running = new QToolButton;
    for (QToolButton* button : {close, running}) {
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
    }
    close->setIcon(icon("chevron-down"));
    close->setToolTip(tr("Close the drawer (Ctrl+J)"));
    running->setFixedHeight(fontMetrics().height() + 2);
    indicator_ = running;
    tabs_->setDocumentMode(true);
    tabs_->setFocusPolicy(Qt::NoFocus);
    tabs_->addTab(jobList(jobs), tr("Jobs"));
    tabs_->addTab(log_, tr("Messages"));
    tabs_->setCornerWidget(close);
    setWidget(tabs_);
    setTitleBarWidget(new QWidget);
    setFeatures(QDockWidget::NoDockWidgetFeatures);

    const auto indicate = [this, running, &jobs] {
        const auto job = std::ranges::find(jobs.all(), Job::State::Running, &Job::state);
        running->setVisible(job != jobs.all().end() && isHidden());
        if (job != jobs.all().end()) {
            running->setText(job->status().left(70).replace('&', "&&"));
        }
    };
    connect(&jobs, &Jobs::changed, running, indicate);
    connect(this, &QDockWidget::visibilityChanged, running, indicate, Qt::QueuedConnection);
    connect(&jobs, &Jobs::started, this, &Drawer::showJobs);
    connect(running, &QToolButton::clicked, this, &Drawer::showJobs);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(this, &QObject::destroyed, running, &QObject::deleteLater);
}

void Drawer::log(const Message& message) {
    if (message.kind != Message::Kind::Refusal) {
        log_->appendPlainText(QTime::currentTime().toString("HH:mm  ") + message.text);
    }
    for (const Notice& notice : message.details) {
        log_->appendPlainText("      " + notice.text());
    }
}

void Drawer::showJobs() {
    tabs_->setCurrentIndex(0);
    show();
}

void Drawer::showMessages() {
    tabs_->setCurrentWidget(log_);
    show();
}

} // namespace eagle
