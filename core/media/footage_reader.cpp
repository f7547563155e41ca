#include "core/media/footage_reader.h"

namespace eagle {

QSize fittedInto(QSize size, QSize limit) {
    return size.scaled(limit.boundedTo(size), Qt::KeepAspectRatio).expandedTo({1, 1});
}

FootageReader::FootageReader(Footage footage, int threads)
    : footage_(std::move(footage)), threads_(threads) {}

VideoDecoder& FootageReader::decoderFor(FrameNumber frame) {
    const VideoFile& file = footage_.sourceOf(frame).file;
    decoded_.reset();
    if (!decoder_ || decoderOffset_ != file.offset) {
        decoder_.reset();
        decoder_ = VideoDecoder::open(file, threads_);
        decoderOffset_ = file.offset;
    }
    return *decoder_;
}

Picture FootageReader::read(FrameNumber frame, QSize size, const Progress& progress) {
    if (decoded_ != frame) {
        VideoDecoder& decoder = decoderFor(frame);
        const FrameNumber target = footage_.sourceOf(frame).frame;
        while (decoder.advance(target, VideoDecoder::Next::Following) != target) {
            progress.check();
        }
        decoded_ = frame;
    }
    return decoder_->picture(size);
}

Picture FootageReader::walkTo(FrameNumber frame, QSize size, const Progress& progress) {
    constexpr int longestRun = 150;
    const bool backward = std::exchange(walked_, frame) == frame + 1;
    if (backward && !behind_.contains(frame)) {
        behind_.clear();
        const FrameNumber local = footage_.sourceOf(frame).frame;
        const int run = std::min(local - decoderFor(frame).keyframeBefore(local), longestRun);
        for (FrameNumber each = frame - run; each <= frame; ++each) {
            progress.check();
            behind_[each] = read(each, size, progress);
        }
    }
    const auto kept = behind_.find(frame);
    return kept != behind_.end() && kept->second.size() == size ? kept->second
                                                                : read(frame, size, progress);
}

} // namespace eagle
