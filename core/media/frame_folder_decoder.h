#pragma once

#include "core/media/ffmpeg.h"
#include "core/media/frame_folder.h"
#include "core/media/video_decoder.h"

namespace eagle {

/// Internal to core/media. Each frame is a file of its own, so any is reached at once.
class FrameFolderDecoder : public VideoDecoder {
public:
    explicit FrameFolderDecoder(FrameFolder folder) : folder_(std::move(folder)) {}

    FrameNumber advance(FrameNumber target, Next next) override;
    Picture picture(QSize size) const override { return {*frame_, {}, size}; }
    FrameNumber keyframeBefore(FrameNumber frame) const override { return frame; }

private:
    FrameFolder folder_;
    Owned<AVFrame> frame_;
};

} // namespace eagle
