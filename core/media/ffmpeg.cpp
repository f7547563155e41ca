#include "core/media/ffmpeg.h"

#include <array>
#include <mutex>

namespace eagle {

QString ffmpegMessage(int code) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(code, text.data(), text.size());
    return QString::fromUtf8(text.data());
}

void silenceFfmpeg() {
    static std::once_flag once;
    std::call_once(once, av_log_set_level, AV_LOG_QUIET);
}

Owned<AVCodecContext> openDecoder(const AVStream& stream, int threads, int reorderDepth) {
    const AVCodec* decoder = avcodec_find_decoder(stream.codecpar->codec_id);
    Owned<AVCodecContext> codec(avcodec_alloc_context3(decoder));
    if (!decoder || avcodec_parameters_to_context(codec.get(), stream.codecpar) < 0) {
        return nullptr;
    }
    codec->thread_count = threads;
    codec->pkt_timebase = stream.time_base;
    codec->has_b_frames = std::max(codec->has_b_frames, reorderDepth);
    return avcodec_open2(codec.get(), decoder, nullptr) < 0 ? nullptr : std::move(codec);
}

} // namespace eagle
