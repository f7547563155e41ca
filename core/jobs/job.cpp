#include "core/jobs/job.h"

#include "core/domain/id.h"
#include "core/domain/time_left.h"
#include "core/jobs/job_folder.h"
#include "core/platform/keys.h"
#include "core/platform/lock_file.h"
#include "core/platform/small_files.h"
#include "core/platform/system.h"

#include <QProcess>
#include <QStandardPaths>

#include <csignal>
#include <thread>

namespace eagle {
namespace {

constexpr std::size_t jobsKept = 100;

QDir folderOf(const QString& id) {
    if (id.contains('/') || !jobsFolder().exists(id + "/job.json")) {
        throw Error(fill(Text::tr("There is no job “%1”."), id), {},
                    Text::tr("“eagle jobs” lists them."));
    }
    return jobsFolder().filePath(id);
}

bool isHeld(const QDir& folder) {
    return folder.exists("lock") && !LockFile(folder.filePath("lock")).tryLock(1);
}

void launch(const QDir& folder) {
    const QJsonObject job = jsonIn(folder.filePath("job.json"));
    writeJson(folder.filePath("status.json"),
              {{"state", "running"}, {"started", QDateTime::currentMSecsSinceEpoch()}});
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(heldKeys());
    environment.insert(jobVariable, folder.path());
    QProcess process;
    process.setProgram(programBeside("eagle"));
    process.setArguments(job["arguments"].toVariant().toStringList());
    process.setWorkingDirectory(job["folder"].toString());
    process.setProcessEnvironment(environment);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(folder.filePath("log"), QIODevice::Append);
    process.setStandardErrorFile(folder.filePath("log"), QIODevice::Append);
    if (!process.startDetached()) {
        const Error error(fill(Text::tr("The job cannot be started: %1."), process.errorString()),
                          {process.program()});
        writeJson(folder.filePath("status.json"), {{"state", "failed"}, {"outcome", error.text()}});
        throw Error(error);
    }
}

void requireEnded(const QString& id) {
    if (findJob(id).state == Job::State::Running) {
        throw Error(Text::tr("That job is still running."));
    }
}

} // namespace

QDir jobsFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/eagle/jobs/" +
           QSysInfo::machineHostName();
}

QString Job::status() const {
    if (state != State::Running) {
        return outcome.simplified();
    }
    const QString doing = stage.isEmpty() ? Text::tr("Starting") : stage.simplified();
    return secondsLeft ? doing + ", " + TimeLeft::text(*secondsLeft) : doing;
}

QString Job::logPath() const {
    return jobsFolder().filePath(id + "/log");
}

QString nameOf(Job::State state) {
    return std::array{"running", "done", "failed", "stopped"}.at(static_cast<std::size_t>(state));
}

Job findJob(const QString& id) {
    const QDir folder = folderOf(id);
    // The lock first: a job writes its last status before it lets go.
    const bool held = isHeld(folder);
    const QJsonObject what = jsonIn(folder.filePath("job.json"));
    const QJsonObject status = jsonIn(folder.filePath("status.json"));
    Job job{id,
            what["title"].toString(),
            what["project"].toString(),
            what["arguments"].toVariant().toStringList(),
            QDateTime::fromMSecsSinceEpoch(status["started"].toInteger()),
            Job::State::Stopped,
            status["stage"].toString(),
            status["fraction"].toDouble(),
            status.contains("left") ? std::optional(status["left"].toInt()) : std::nullopt,
            status["outcome"].toString()};
    for (const Job::State state : {Job::State::Running, Job::State::Done, Job::State::Failed}) {
        job.state = status["state"] == nameOf(state) ? state : job.state;
    }
    const bool starting =
        !status.contains("pid") && job.started.secsTo(QDateTime::currentDateTime()) < 20;
    if (job.state == Job::State::Running && !held && !starting && !isHeld(folder) &&
        jsonIn(folder.filePath("status.json")) == status) {
        job.state = Job::State::Stopped;
        job.outcome = Text::tr("Its process was ended. What it had done is kept.");
    }
    return job;
}

std::vector<Job> listJobs() {
    std::vector<Job> jobs;
    for (const QString& id : jobsFolder().entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        try {
            jobs.push_back(findJob(id));
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is being made or forgotten.
        }
    }
    std::ranges::sort(jobs, std::greater(), &Job::started);
    return jobs;
}

QString startJob(const QString& title, const QString& project, const QStringList& arguments) {
    const QString canonical = project.isEmpty() ? project : QFileInfo(project).canonicalFilePath();
    std::size_t seen = 0;
    for (const Job& job : listJobs()) {
        const bool same = job.arguments == arguments && job.project == canonical;
        if (job.state == Job::State::Running) {
            if (same) {
                return job.id;
            }
        } else if (same || ++seen > jobsKept) {
            forgetJob(job.id);
        }
    }
    QString id = visibleName('j', Id<void>::random()).left(7);
    const QDir folder(jobsFolder().filePath(id));
    writeJson(folder.filePath("job.json"), {{"title", title},
                                            {"project", canonical},
                                            {"folder", QDir::currentPath()},
                                            {"arguments", QJsonArray::fromStringList(arguments)}});
    launch(folder);
    return id;
}

void stopJob(const QString& id) {
    const QDir folder = folderOf(id);
    while (findJob(id).state == Job::State::Running) {
        // The lock proves that the number is still that process's.
        if (const int pid = jsonIn(folder.filePath("status.json"))["pid"].toInt();
            pid > 0 && isHeld(folder)) {
            kill(pid, SIGTERM);
            return;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    throw Error(Text::tr("That job is not running."));
}

void resumeJob(const QString& id) {
    requireEnded(id);
    launch(folderOf(id));
}

void forgetJob(const QString& id) {
    requireEnded(id);
    folderOf(id).removeRecursively();
}

} // namespace eagle
