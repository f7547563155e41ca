#pragma once

#include "core/domain/footage.h"

#include <QThread>

#include <atomic>

namespace eagle {

/// Plays a video's sound on a thread of its own, and tells where it is so that the picture can
/// follow. Without a sound track or a device it does nothing. Calls return at once.
class SoundOutput {
public:
    using Clock = std::chrono::steady_clock;

    SoundOutput();
    ~SoundOutput();

    void setFootage(const Footage& footage);
    void start(Time from, double speed);
    void stop();
    /// When the sound of the last `start` began, or will have begun, to be heard. Nothing until the
    /// device is playing it.
    std::optional<Clock::time_point> beginning() const;

private:
    struct Worker;

    QThread thread_;
    Worker* worker_; ///< Lives on the thread, and goes with it.
    std::int64_t run_ = 0;
};

} // namespace eagle
