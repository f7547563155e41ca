#pragma once

#include "core/store/project.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace eagle {

/// A connection to the project with a thread of its own, which does what it is given in order.
/// Destroying it finishes what is queued.
class ProjectThread {
public:
    /// Must not throw.
    using Work = std::function<void(Project&)>;

    /// Opens the project on the calling thread, so its Errors come from here.
    ProjectThread(const QString& path, int niceness);

    const QString& path() const { return project_.path(); }
    void post(Work work);

private:
    void run(const std::stop_token& stop, int niceness);

    Project project_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Work> queue_;
    std::jthread thread_;
};

} // namespace eagle
