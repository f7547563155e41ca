#pragma once

#include "app/workbench/widgets/message.h"
#include "core/domain/progress.h"

#include <QObject>

#include <list>
#include <mutex>
#include <thread>

namespace eagle {

/// The long tasks of one window, each on a thread of its own. Destroying it cancels them and waits.
class Tasks : public QObject {
    Q_OBJECT
public:
    /// Runs on the GUI thread after the work has succeeded.
    using Sequel = std::function<void()>;
    using Work = std::function<Sequel(const Progress&)>;

    struct Status {
        QString text;
        double fraction = 0;
        std::optional<int> secondsLeft;
    };

    ~Tasks() override;

    /// An Error from the work becomes a message.
    void start(const QString& title, Work work);
    /// Oldest first.
    std::vector<Status> statuses() const;
    bool busy() const { return !running_.empty(); }
    void cancelLatest();

Q_SIGNALS:
    void busyChanged();
    void message(const eagle::Message& message);

private:
    struct Running {
        Status status;

        std::jthread thread;
    };

    mutable std::mutex mutex_; ///< Guards each `status`.
    std::list<Running> running_;
};

} // namespace eagle
