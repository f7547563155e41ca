#include "app/workbench/document/project_thread.h"

#include "core/platform/system.h"

namespace eagle {

ProjectThread::ProjectThread(const QString& path, int niceness)
    : project_(path),
      thread_([this, niceness](const std::stop_token& stop) { run(stop, niceness); }) {}

void ProjectThread::post(Work work) {
    const std::scoped_lock lock(mutex_);
    queue_.push_back(std::move(work));
    changed_.notify_one();
}

void ProjectThread::run(const std::stop_token& stop, int niceness) {
    if (niceness > 0) {
        lowerThreadPriority(niceness);
    }
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !queue_.empty(); })) {
        const Work work = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        work(project_);
        lock.lock();
    }
}

} // namespace eagle
