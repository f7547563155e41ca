#include "app/cli/verb.h"
#include "core/jobs/job.h"

#include <thread>

namespace eagle::cli {

Verb jobsVerb() {
    return {"jobs",
            "List, stop and resume what runs in the background",
            {{"--stop", Parameter::Optional, "ID", "Stop it, keeping what it has done"},
             {"--resume", Parameter::Optional, "ID", "Let it go on"},
             {"--forget", Parameter::Optional, "ID", "Take it off the list"}},
            [](const Call& call) -> Reply {
                for (const auto& [option, act] : {std::pair("--stop", &stopJob),
                                                  {"--resume", &resumeJob},
                                                  {"--forget", &forgetJob}}) {
                    if (call.has(option)) {
                        act(call.text(option));
                    }
                }
                // So that the list shows how it ended.
                for (int waits = 0; call.has("--stop") && waits < 100 &&
                                    findJob(call.text("--stop")).state == Job::State::Running;
                     ++waits) {
                    std::this_thread::sleep_for(50ms);
                }
                QStringList lines;
                QJsonArray jobs;
                for (const Job& job : listJobs()) {
                    lines << fill(Text::tr("%1 [%2] %3\n  %4\n  Log: %5"), job.id,
                                  nameOf(job.state), job.title, job.status(), job.logPath());
                    jobs << QJsonObject{{"id", job.id},           {"title", job.title},
                                        {"project", job.project}, {"state", nameOf(job.state)},
                                        {"stage", job.stage},     {"fraction", job.fraction},
                                        {"outcome", job.outcome}, {"log", job.logPath()}};
                }
                return {lines.empty() ? Text::tr("No jobs.") : lines.join('\n'), {{"jobs", jobs}}};
            }};
}

} // namespace eagle::cli
