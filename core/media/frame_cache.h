#pragma once

#include "core/domain/time.h"
#include "core/media/picture.h"

#include <map>

namespace eagle {

/// Decoded frames, bounded in bytes. Not thread-safe.
class FrameCache {
public:
    explicit FrameCache(std::size_t budget) : budget_(budget) {}

    /// Null if the frame is absent, or narrower than `width`.
    const Picture* find(FrameNumber frame, int width = 0) const;
    /// Makes room by dropping the frames that `remoteness` ranks highest, which may be this one.
    void insert(FrameNumber frame, Picture picture,
                const std::function<int(FrameNumber)>& remoteness);
    /// How many pictures of `size` fit.
    int capacity(QSize size) const;

private:
    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::map<FrameNumber, Picture> pictures_;
};

} // namespace eagle
