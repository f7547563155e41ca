#include "core/media/frame_cache.h"

namespace eagle {
namespace {

/// Small pictures would otherwise be kept by the ten thousand, to no use.
constexpr std::size_t mostFrames = 600;

} // namespace

const Picture* FrameCache::find(FrameNumber frame, int width) const {
    const auto found = pictures_.find(frame);
    return found != pictures_.end() && found->second.size().width() >= width ? &found->second
                                                                             : nullptr;
}

void FrameCache::insert(FrameNumber frame, Picture picture,
                        const std::function<int(FrameNumber)>& remoteness) {
    if (const Picture* old = find(frame)) {
        bytes_ -= Picture::bytesFor(old->size());
    }
    bytes_ += Picture::bytesFor(picture.size());
    pictures_[frame] = std::move(picture);
    while ((bytes_ > budget_ || pictures_.size() > mostFrames) && pictures_.size() > 1) {
        const auto remotest = std::ranges::max_element(
            pictures_, {}, [&](const auto& entry) { return remoteness(entry.first); });
        bytes_ -= Picture::bytesFor(remotest->second.size());
        pictures_.erase(remotest);
    }
}

int FrameCache::capacity(QSize size) const {
    return static_cast<int>(std::min(budget_ / Picture::bytesFor(size), mostFrames));
}

} // namespace eagle
