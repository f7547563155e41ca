#include "core/jobs/job_process.h"

#include "core/jobs/job_folder.h"
#include "core/platform/small_files.h"
#include "core/platform/system.h"

namespace eagle {

std::unique_ptr<JobProcess> JobProcess::ofThisProcess() {
    const QString folder = qEnvironmentVariable(jobVariable);
    return folder.isEmpty() ? nullptr : std::make_unique<JobProcess>(folder);
}

JobProcess::JobProcess(const QString& folder)
    : path_(folder + "/status.json"), lock_(folder + "/lock"), status_(jsonIn(path_)) {
    lock_.lock(1);
    lowerThreadPriority(10);
    status_["pid"] = QCoreApplication::applicationPid();
    save();
}

void JobProcess::save() {
    try {
        writeJson(path_, status_);
    } catch (const Error& error) {
        qWarning("%s", error.what()); // The work itself may be on a disk that has room.
    }
}

void JobProcess::report(const QString& stage, double fraction) {
    if (const auto now = std::chrono::steady_clock::now(); now >= next_) {
        next_ = now + std::chrono::milliseconds(400);
        const std::optional<int> left = left_.at(fraction);
        status_["stage"] = stage;
        status_["fraction"] = fraction;
        status_["left"] = left ? QJsonValue(*left) : QJsonValue(QJsonValue::Undefined);
        save();
    }
}

void JobProcess::end(Job::State state, const QString& outcome) {
    status_["state"] = nameOf(state);
    status_["outcome"] = outcome;
    status_.remove("left");
    save();
}

} // namespace eagle
