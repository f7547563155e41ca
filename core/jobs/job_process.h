#pragma once

#include "core/domain/time_left.h"
#include "core/jobs/job.h"
#include "core/platform/lock_file.h"

#include <QJsonObject>

namespace eagle {

/// A job as its own process sees it: it says how far it is and how it ended.
class JobProcess {
public:
    /// Null unless this process was started as a job. It also lowers the thread's priority.
    static std::unique_ptr<JobProcess> ofThisProcess();
    explicit JobProcess(const QString& folder);

    /// Cheap to call often.
    void report(const QString& stage, double fraction);
    void end(Job::State state, const QString& outcome);

private:
    void save();

    QString path_;
    LockFile lock_;
    QJsonObject status_;
    TimeLeft left_;
    std::chrono::steady_clock::time_point next_;
};

} // namespace eagle
