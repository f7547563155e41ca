#include "app/workbench/document/jobs.h"

namespace eagle {

Jobs::Jobs(QString project) : project_(std::move(project)) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] { poll({}); });
    timer_.start(0);
}

bool Jobs::busy() const {
    return orders_ > 0 || !awaited_.empty();
}

void Jobs::start(const Order& order) {
    poll(
        [order, project = order.onProject ? project_ : QString()] {
            if (order.after.valid()) {
                order.after.wait();
            }
            return startJob(order.title, project, order.arguments);
        },
        order.then);
    Q_EMIT started();
}

void Jobs::act(void (*action)(const QString&), const QString& id) {
    poll([action, id] {
        action(id);
        return action == resumeJob ? id : QString();
    });
}

void Jobs::poll(const std::function<QString()>& work, const std::function<void(Message&)>& then) {
    orders_ += work ? 1 : 0;
    worker_.post([this, work, then] {
        QString id;
        QString failure;
        try {
            id = work ? work() : QString();
        } catch (const Error& error) {
            failure = error.text();
        }
        std::vector<Job> jobs = listJobs();
        std::erase_if(jobs, [&](const Job& job) {
            return !job.project.isEmpty() && job.project != project_;
        });
        QMetaObject::invokeMethod(this, [=, this] {
            orders_ -= work ? 1 : 0;
            if (!id.isEmpty()) {
                awaited_[id] = then;
            }
            if (!failure.isEmpty()) {
                Q_EMIT message({Message::Kind::Failure, failure});
            }
            take(jobs);
        });
    });
}

void Jobs::take(const std::vector<Job>& jobs) {
    const bool differs = std::exchange(jobs_, jobs) != jobs;
    std::erase_if(awaited_, [&](const auto& item) {
        return std::ranges::count(jobs, item.first, &Job::id) == 0;
    });
    for (const Job& job : jobs) {
        if (job.state == Job::State::Running) {
            awaited_.try_emplace(job.id);
        } else if (const auto sequel = awaited_.extract(job.id)) {
            Q_EMIT ended();
            Message told{job.state == Job::State::Failed    ? Message::Kind::Failure
                         : job.state == Job::State::Stopped ? Message::Kind::Refusal
                                                            : Message::Kind::Done,
                         job.outcome};
            if (job.state == Job::State::Done && sequel.mapped()) {
                sequel.mapped()(told);
            }
            Q_EMIT message(told);
        }
    }
    timer_.start(busy() ? 250 : 2000);
    if (differs) {
        Q_EMIT changed();
    }
}

} // namespace eagle
