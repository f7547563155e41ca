#include "core/jobs/device_queue.h"

#include "core/domain/id.h"
#include "core/domain/text.h"
#include "core/domain/time.h"
#include "core/jobs/job_folder.h"

#include <thread>

namespace eagle {

std::unique_ptr<LockFile> takeDevice(const QString& device, const Progress& progress) {
    // Under these, one name means different hardware.
    const auto id = Id<void>::of(device, qEnvironmentVariable("CUDA_VISIBLE_DEVICES"),
                                 qEnvironmentVariable("SLURM_JOB_ID"));
    jobsFolder().mkpath(".");
    auto lock = std::make_unique<LockFile>(jobsFolder().filePath(visibleName('d', id) + ".lock"));
    const Progress waiting =
        progress.part(0, 0, fill(Text::tr("Waiting for another run on %1"), device));
    while (!lock->tryLock(1)) {
        waiting.report(0, 1);
        std::this_thread::sleep_for(100ms);
    }
    return lock;
}

} // namespace eagle
