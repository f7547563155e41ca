#pragma once

// A job is a child process that runs one `eagle` verb. It outlives whoever started it, and all that
// is known of it lies in a folder of its own, so any window or shell can follow, stop and resume
// it.

#include "core/domain/error.h"

#include <QDateTime>
#include <QStringList>

namespace eagle {

struct Job {
    enum class State {
        Running,
        Done,
        Failed,
        Stopped, ///< By the user, or by the end of its process.
    };

    QString id;
    QString title;
    QString project; ///< Its canonical path. Empty for a job on none.
    QStringList arguments;
    QDateTime started;
    State state = State::Running;
    QString stage;
    double fraction = 0;
    std::optional<int> secondsLeft;
    QString outcome; ///< What the verb said at the end.

    /// How far it is, or how it ended, on one line.
    QString status() const;
    QString logPath() const;
    bool operator==(const Job&) const = default;
};

/// "running", "done", "failed" or "stopped". Never translated.
QString nameOf(Job::State state);

/// Runs `eagle ARGUMENTS` at a low priority, from the present folder. Gives its id. If the same is
/// running already, it gives that one's.
QString startJob(const QString& title, const QString& project, const QStringList& arguments);
/// This user's, the newest first.
std::vector<Job> listJobs();

// Each throws Error if there is no such job, or it is not in a state for that.
Job findJob(const QString& id);
/// Asks it to stop and keep what it has. Asking a second time kills it.
void stopJob(const QString& id);
/// Runs the same verb again, which goes on from what is done.
void resumeJob(const QString& id);
/// Deletes its record and its log.
void forgetJob(const QString& id);

} // namespace eagle
