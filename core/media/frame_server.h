#pragma once

#include "core/domain/error.h"
#include "core/domain/footage.h"
#include "core/media/frame_cache.h"
#include "core/media/prefetch_plan.h"
#include "core/media/video_decoder.h"

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace eagle {

class FootageReader;

/// The part of the picture that is on screen.
struct Viewport {
    QRectF region{0, 0, 1, 1}; ///< In 0 to 1 of the picture.
    QSize whole{640, 360};     ///< What the whole picture measures on screen, in device pixels.

    bool operator==(const Viewport&) const = default;
};

struct ServedFrame {
    FrameNumber frame;
    QImage image;      ///< Ready to copy to the screen.
    QRectF region;     ///< What `image` shows, in 0 to 1 of the picture.
    bool sharp = true; ///< False if it is enlarged from a small picture, and a better one follows.
};

/// Gets frames of one video onto a screen. One thread decodes ahead of the viewer into a cache, a
/// second stands free for jumps, and a third converts the visible region. A new wish replaces the
/// last, so only the latest of a burst is decoded to the end. Calls never wait for decoding.
class FrameServer {
public:
    /// Both are called on the server's threads. A frame other than the wished one is a preview.
    struct Listener {
        std::function<void(ServedFrame)> served;
        std::function<void(const Error&)> failed;
    };

    FrameServer(Footage footage, Listener listener);
    ~FrameServer();
    Q_DISABLE_COPY_MOVE(FrameServer)

    void wish(const FrameWish& wish);
    /// A picture of any size, from near the wished frame, to show until that is decoded.
    void offerPreview(FrameNumber frame, const Picture& picture);
    /// Frames to have ready, when there is time, for a jump.
    void expect(std::vector<FrameNumber> likely);
    void setViewport(const Viewport& viewport);
    /// How many pictures the decoder has produced.
    std::int64_t decodedCount() const;

private:
    using Clock = std::chrono::steady_clock;

    bool isJumping() const;
    void jumpLoop(const std::stop_token& stop);
    void store(FrameNumber frame, Picture picture);
    void decodeLoop(const std::stop_token& stop);
    void decodeOne(FootageReader& reader, FrameRange& run, VideoDecoder::Next next,
                   std::unique_lock<std::mutex>& lock);
    void presentLoop(const std::stop_token& stop);
    std::optional<FrameNumber> frameToPresent() const;
    QSize cachedSize(FrameNumber frame) const;
    bool settled(FrameNumber frame) const;
    PrefetchPlan plan() const;

    const Footage footage_;
    const Listener listener_;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    FrameCache cache_;
    Viewport viewport_;
    std::optional<FrameWish> wish_;
    std::vector<FrameNumber> likely_;
    Clock::time_point wishedAt_;
    std::int64_t changes_ = 0;
    std::set<FrameNumber> failed_;
    std::optional<Error> failure_;
    std::optional<FrameNumber> longJump_;
    std::optional<FrameNumber> preview_;
    bool previewDue_ = false;
    std::optional<FrameNumber> shown_;
    QSize shownSize_;
    Viewport shownViewport_;
    std::int64_t decoded_ = 0;

    std::jthread decoder_;
    std::jthread jumper_;
    std::jthread presenter_;
};

} // namespace eagle
