#pragma once

#include "app/workbench/document/worker.h"
#include "app/workbench/widgets/message.h"
#include "core/jobs/job.h"

#include <QTimer>

#include <future>

namespace eagle {

/// The jobs on one project, and those on none, whoever started them. For the GUI thread: no call
/// waits for the disk. The jobs go on when it is destroyed.
class Jobs : public QObject {
    Q_OBJECT
public:
    struct Order {
        QString title;
        QStringList arguments;
        bool onProject = true;
        std::shared_future<void> after; ///< If valid, the job starts when it is ready.
        /// If it succeeds while this window lives. It may change what the user is told.
        std::function<void(Message&)> then;
    };

    /// `project` is empty with none open.
    explicit Jobs(QString project);

    /// The newest first.
    const std::vector<Job>& all() const { return jobs_; }
    /// Whether any is running, or about to.
    bool busy() const;

    void start(const Order& order);
    /// Runs `stopJob`, `resumeJob` or `forgetJob`.
    void act(void (*action)(const QString&), const QString& id);

Q_SIGNALS:
    void changed();
    void started();
    void ended();
    void message(const eagle::Message& message);

private:
    /// Runs `work` on the worker, and then reads the jobs. It gives the id of one that it has set
    /// going.
    void poll(const std::function<QString()>& work, const std::function<void(Message&)>& then = {});
    void take(const std::vector<Job>& jobs);

    QString project_;
    std::vector<Job> jobs_;
    std::map<QString, std::function<void(Message&)>>
        awaited_; ///< Those known to have been running.
    int orders_ = 0;
    QTimer timer_;
    Worker worker_;
};

} // namespace eagle
