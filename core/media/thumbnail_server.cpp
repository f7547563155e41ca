#include "core/media/thumbnail_server.h"

#include "core/domain/error.h"
#include "core/media/footage_reader.h"
#include "core/platform/system.h"

namespace eagle {

ThumbnailServer::ThumbnailServer(Footage footage, std::function<void()> ready)
    : footage_(std::move(footage)), ready_(std::move(ready)),
      worker_([this](const std::stop_token& stop) { work(stop); }) {}

void ThumbnailServer::want(const std::vector<FrameNumber>& frames) {
    const std::scoped_lock lock(mutex_);
    wanted_.assign(frames.begin(), frames.end());
    changed_.notify_all();
}

void ThumbnailServer::giveWay() {
    const std::scoped_lock lock(mutex_);
    resumeAt_ = std::chrono::steady_clock::now() + 130ms;
}

std::optional<Picture> ThumbnailServer::find(FrameNumber frame) const {
    const std::scoped_lock lock(mutex_);
    const Picture* picture = images_.object(frame.value);
    return picture && !picture->size().isEmpty() ? std::optional(*picture) : std::nullopt;
}

std::optional<FrameNumber> ThumbnailServer::nearest(FrameNumber frame, int reach) const {
    const std::scoped_lock lock(mutex_);
    for (int distance = 0; distance <= reach; ++distance) {
        for (const FrameNumber each : {frame - distance, frame + distance}) {
            if (images_.contains(each.value)) {
                return each;
            }
        }
    }
    return std::nullopt;
}

void ThumbnailServer::work(const std::stop_token& stop) {
    // No lower than a background task: the window waits for this thread when it changes videos.
    lowerThreadPriority(12);
    FootageReader reader(footage_, 1);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !wanted_.empty(); }) &&
           !stop.stop_requested()) {
        if (const auto until = resumeAt_; std::chrono::steady_clock::now() < until) {
            changed_.wait_until(lock, stop, until, [] { return false; });
            continue;
        }
        const FrameNumber frame = wanted_.front();
        if (images_.contains(frame.value)) {
            wanted_.pop_front();
            continue;
        }
        lock.unlock();
        std::optional<Picture> image;
        try {
            // One picture at a time, so that a change of clip is noticed within a long group.
            const Footage::Source source = footage_.sourceOf(frame);
            VideoDecoder& decoder = reader.decoderFor(frame);
            if (decoder.advance(source.frame, VideoDecoder::Next::Following) == source.frame) {
                image = decoder.picture(fittedInto(source.file.size, {384, 216}));
            }
        } catch (const Error&) { // The player tells the user when it gets there.
            image = Picture();
        }
        lock.lock();
        if (image) {
            images_.insert(frame.value, new Picture(*image));
            ready_();
        }
    }
}

} // namespace eagle
