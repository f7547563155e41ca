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

QImage ThumbnailServer::find(FrameNumber frame) const {
    const std::scoped_lock lock(mutex_);
    const QImage* image = images_.object(frame.value);
    return image ? *image : QImage();
}

void ThumbnailServer::work(const std::stop_token& stop) {
    lowerThreadPriority(19);
    FootageReader reader(footage_, 1);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !wanted_.empty(); }) &&
           !stop.stop_requested()) {
        const FrameNumber frame = wanted_.front();
        if (images_.contains(frame.value)) {
            wanted_.pop_front();
            continue;
        }
        lock.unlock();
        std::optional<QImage> image;
        try {
            // One picture at a time, so that a change of clip is noticed within a long group.
            const Footage::Source source = footage_.sourceOf(frame);
            VideoDecoder& decoder = reader.decoderFor(frame);
            if (decoder.advance(source.frame) == source.frame) {
                image = decoder.picture(fittedInto(source.file.size, {240, 136})).toImage();
            }
        } catch (const Error&) { // The player tells the user when it gets there.
            image = QImage();
        }
        lock.lock();
        if (image) {
            images_.insert(frame.value, new QImage(*image));
            ready_();
        }
    }
}

} // namespace eagle
