#pragma once

#include "core/domain/progress.h"
#include "core/media/video_decoder.h"

#include <map>

namespace eagle {

/// The largest size of `size`'s shape that fits `limit`, never larger than `size`.
QSize fittedInto(QSize size, QSize limit);

/// Reads a video's frames by number across its files, opening each when it is reached.
/// One thread at a time.
class FootageReader {
public:
    /// `threads` as for VideoDecoder.
    explicit FootageReader(Footage footage, int threads = 0);

    const Footage& footage() const { return footage_; }
    /// The decoder of the file that holds `frame`. It counts frames within that file.
    VideoDecoder& decoderFor(FrameNumber frame);

    /// The frame at exactly `size`. Quickest in rising order.
    Picture read(FrameNumber frame, QSize size, const Progress& progress = {});
    /// The same, for a walk that may go backward: it then decodes and keeps a run of frames at a
    /// time.
    Picture walkTo(FrameNumber frame, QSize size, const Progress& progress = {});

private:
    Footage footage_;
    int threads_;
    std::unique_ptr<VideoDecoder> decoder_;
    Time decoderOffset_{};
    std::optional<FrameNumber> decoded_;
    std::optional<FrameNumber> walked_;
    std::map<FrameNumber, Picture> behind_;
};

} // namespace eagle
