#include "app/workbench/shell/job_list.h"

#include "app/workbench/document/jobs.h"
#include "app/workbench/widgets/elided_label.h"
#include "app/workbench/widgets/empty_state.h"
#include "app/workbench/widgets/icons.h"
#include "app/workbench/widgets/theme.h"
#include "core/platform/small_files.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QScrollArea>
#include <QToolButton>

namespace eagle {
namespace {

void showLog(QWidget* parent, const Job& job) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Text::tr("The job's log"));
    auto* text = new QPlainTextEdit;
    text->setReadOnly(true);
    text->setPlainText("eagle " + job.arguments.join(' ') + "\n\n" + startOfFile(job.logPath()));
    (new QVBoxLayout(dialog))->addWidget(text);
    dialog->resize(760, 360);
    dialog->show();
}

class JobRow : public QWidget {
public:
    explicit JobRow(Jobs& jobs) {
        auto* log = new QToolButton;
        log->setText(Text::tr("Log"));
        forget_->setIcon(icon("x-lg"));
        forget_->setToolTip(Text::tr("Take it off the list"));
        toggle_->setObjectName("toggleJob");
        toggle_->setMinimumWidth(fontMetrics().horizontalAdvance(Text::tr("Resume")) + 20);
        status_->setForegroundRole(QPalette::PlaceholderText);
        bar_->setTextVisible(false);
        bar_->setFixedSize(140, 8);
        bar_->setMaximum(1000);
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(8, 0, 4, 0);
        layout->setSpacing(8);
        layout->addWidget(mark_);
        layout->addWidget(title_, 2);
        layout->addWidget(bar_);
        layout->addWidget(status_, 3);
        for (QToolButton* button : {toggle_, log, forget_}) {
            QSizePolicy policy = button->sizePolicy();
            policy.setRetainSizeWhenHidden(true);
            button->setSizePolicy(policy);
            button->setFocusPolicy(Qt::NoFocus);
            button->setAutoRaise(button != toggle_);
            layout->addWidget(button);
        }
        connect(toggle_, &QToolButton::clicked, this, [this, &jobs] {
            jobs.act(job_.state == Job::State::Running ? stopJob : resumeJob, job_.id);
        });
        connect(forget_, &QToolButton::clicked, this,
                [this, &jobs] { jobs.act(forgetJob, job_.id); });
        connect(log, &QToolButton::clicked, this, [this] { showLog(this, job_); });
    }

    void present(const Job& job) {
        job_ = job;
        const auto state = static_cast<std::size_t>(job.state);
        const Colours colours = Colours::of(palette());
        mark_->setPixmap(
            icon(std::array{"play-fill", "check-circle-fill", "x-circle-fill", "pause-fill"}.at(
                     state),
                 std::array{colours.accent, colours.good, colours.bad, colours.warning}.at(state))
                .pixmap(QSize(14, 14), devicePixelRatio()));
        title_->setText(job.title);
        status_->setText(job.status());
        bar_->setValue(job.state == Job::State::Done ? 1000 : qRound(1000 * job.fraction));
        toggle_->setText(job.state == Job::State::Running ? Text::tr("Stop") : Text::tr("Resume"));
        toggle_->setVisible(job.state != Job::State::Done);
        forget_->setVisible(job.state != Job::State::Running);
    }

private:
    Job job_;
    QLabel* mark_ = new QLabel;
    ElidedLabel* title_ = new ElidedLabel;
    ElidedLabel* status_ = new ElidedLabel;
    QProgressBar* bar_ = new QProgressBar;
    QToolButton* toggle_ = new QToolButton;
    QToolButton* forget_ = new QToolButton;
};

} // namespace

QWidget* jobList(Jobs& jobs) {
    auto* area = new QScrollArea;
    area->setObjectName("jobs");
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(new QWidget);
    auto* layout = new QVBoxLayout(area->widget());
    layout->setContentsMargins(0, 4, 0, 4);
    layout->setSpacing(4);
    QWidget* none =
        emptyState(Text::tr("Downloads, exports of clips and a model's answering run here, and go "
                            "on when the window is closed."),
                   {});
    layout->addWidget(none, 1);
    layout->addStretch();
    QObject::connect(&jobs, &Jobs::changed, area,
                     [=, &jobs, rows = std::vector<JobRow*>()]() mutable {
                         const std::vector<Job>& all = jobs.all();
                         none->setVisible(all.empty());
                         while (rows.size() < all.size()) {
                             const int place = static_cast<int>(rows.size());
                             layout->insertWidget(place, rows.emplace_back(new JobRow(jobs)));
                         }
                         for (std::size_t i = 0; i < rows.size(); ++i) {
                             rows[i]->setVisible(i < all.size());
                             if (i < all.size()) {
                                 rows[i]->present(all[i]);
                             }
                         }
                     });
    return area;
}

} // namespace eagle
