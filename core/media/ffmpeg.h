#pragma once

// Internal to core/media: FFmpeg's headers, and owners for its handles.

#include <QString>

#include <memory>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

namespace eagle {

struct FfmpegFree {
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
    void operator()(SwrContext* resampler) const { swr_free(&resampler); }
};

template <typename Handle>
using Owned = std::unique_ptr<Handle, FfmpegFree>;

QString ffmpegMessage(int code);

/// FFmpeg's own log would only repeat our errors less clearly.
void silenceFfmpeg();

/// Null if FFmpeg cannot decode the stream. `reorderDepth` is how many frames may be decoded before
/// one that is shown earlier; decoders drop frames while they find that out for themselves.
Owned<AVCodecContext> openDecoder(const AVStream& stream, int threads, int reorderDepth = 0);

} // namespace eagle
