#include "app/workbench/shell/task_bar.h"

#include "app/workbench/document/tasks.h"
#include "core/domain/time_left.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace eagle {
namespace {

QString wordsFor(const std::vector<Tasks::Status>& statuses) {
    const Tasks::Status& latest = statuses.back();
    QString words = latest.text.simplified().left(70);
    if (latest.secondsLeft) {
        words += ", " + TimeLeft::text(*latest.secondsLeft);
    }
    return statuses.size() > 1 ? fill(Text::tr("%1 (and %2 more)"), words, statuses.size() - 1)
                               : words;
}

} // namespace

QWidget* taskBar(Tasks& tasks) {
    auto* bar = new QWidget;
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    auto* progress = new QProgressBar;
    progress->setTextVisible(false);
    progress->setFixedSize(160, 8);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelTask");
    cancel->setText(Text::tr("Cancel"));
    cancel->setAutoRaise(true);
    cancel->setFocusPolicy(Qt::NoFocus);
    cancel->setFixedHeight(label->sizeHint().height() + 2);
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(label);
    layout->addWidget(progress);
    layout->addWidget(cancel);

    auto* timer = new QTimer(bar);
    const auto follow = [=, &tasks] {
        const std::vector<Tasks::Status> statuses = tasks.statuses();
        bar->setVisible(!statuses.empty());
        statuses.empty() ? timer->stop() : timer->start(150);
        if (!statuses.empty()) {
            label->setText(wordsFor(statuses));
            progress->setValue(qRound(100 * statuses.back().fraction));
        }
    };
    QObject::connect(timer, &QTimer::timeout, &tasks, follow);
    QObject::connect(&tasks, &Tasks::busyChanged, bar, follow);
    QObject::connect(cancel, &QToolButton::clicked, &tasks, &Tasks::cancelLatest);
    bar->hide();
    return bar;
}

} // namespace eagle
