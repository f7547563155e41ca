#pragma once

#include "core/domain/footage.h"
#include "core/media/picture.h"

namespace eagle {

/// Decodes the frames of one file, or folder, by number. It goes on from where it is when that is
/// quicker than seeking. One thread at a time. Failures are Errors that name the file and the
/// frame.
class VideoDecoder {
public:
    enum class Next {
        Following, ///< The frames after the target will be wanted too.
        Nothing,   ///< Get the target as early as possible; going on then costs a seek.
    };

    /// `threads` 0 means one for each core. Throws Error if the file is missing or has changed.
    static std::unique_ptr<VideoDecoder> open(const VideoFile& file, int threads);
    virtual ~VideoDecoder() = default;

    /// Decodes one more picture on the way to `target` and returns its number, which is at most the
    /// target's. Frames before the target that nothing depends on are left out.
    virtual FrameNumber advance(FrameNumber target, Next next) = 0;

    /// The picture that was decoded last, upright and at `size`.
    virtual Picture picture(QSize size) const = 0;

    /// Where decoding for `frame` starts.
    virtual FrameNumber keyframeBefore(FrameNumber frame) const = 0;
};

} // namespace eagle
