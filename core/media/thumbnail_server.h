#pragma once

#include "core/domain/footage.h"

#include "core/media/picture.h"

#include <QCache>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace eagle {

/// Small pictures of exact frames, decoded on a thread that gives way to the player.
class ThumbnailServer {
public:
    /// `ready` is called on the server's thread after each new picture.
    ThumbnailServer(Footage footage, std::function<void()> ready);

    /// Replaces what was wanted before. Frames are decoded in this order.
    void want(const std::vector<FrameNumber>& frames);
    /// Leaves the cores to a jump for about as long as one takes.
    void giveWay();
    /// Nothing until it is ready, and for a frame that cannot be decoded.
    std::optional<Picture> find(FrameNumber frame) const;
    /// The ready frame that is nearest to `frame`, within `reach` frames.
    std::optional<FrameNumber> nearest(FrameNumber frame, int reach) const;

private:
    void work(const std::stop_token& stop);

    const Footage footage_;
    const std::function<void()> ready_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<FrameNumber> wanted_;
    std::chrono::steady_clock::time_point resumeAt_;
    QCache<int, Picture> images_{192};
    std::jthread worker_;
};

} // namespace eagle
