#include "app/workbench/document/tasks.h"

#include "core/domain/time_left.h"
#include "core/platform/system.h"

namespace eagle {

Tasks::~Tasks() {
    for (Running& task : running_) {
        task.thread.request_stop();
    }
}

void Tasks::start(const QString& title, Work work) {
    const auto task = running_.emplace(running_.end());
    task->status.text = title;

    task->thread =
        std::jthread([this, task, title, work = std::move(work)](const std::stop_token& stop) {
            lowerThreadPriority(12);
            TimeLeft left;
            const auto report = [&](const QString& stage, double fraction) {
                const std::scoped_lock lock(mutex_);
                task->status = {stage.isEmpty() ? title : stage, fraction, left.at(fraction)};
            };
            Sequel sequel;
            try {
                sequel = work(Progress(report, stop));
            } catch (const Cancelled&) {
                sequel = [this, title] {
                    Q_EMIT message({Message::Kind::Done,
                                    fill(tr("Cancelled, with nothing changed: %1"), title)});
                };
            } catch (const std::exception& error) {
                sequel = [this, text = QString(error.what())] {
                    Q_EMIT message({Message::Kind::Failure, text});
                };
            }
            QMetaObject::invokeMethod(this, [this, task, sequel] {
                running_.erase(task);
                Q_EMIT busyChanged();
                sequel();
            });
        });
    Q_EMIT busyChanged();
}

std::vector<Tasks::Status> Tasks::statuses() const {
    const std::scoped_lock lock(mutex_);
    std::vector<Status> all;
    for (const Running& task : running_) {
        all.push_back(task.status);
    }
    return all;
}

void Tasks::cancelLatest() {
    if (busy()) {
        running_.back().thread.request_stop();
    }
}

} // namespace eagle
