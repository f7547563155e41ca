#include "core/media/video_writer.h"

#include "core/domain/error.h"
#include "core/media/ffmpeg.h"
#include "core/media/footage_reader.h"

#include <QFile>

extern "C" {
#include <libavutil/opt.h>
}

namespace eagle {
namespace {

/// Holds a frame of every usual rate, 60000/1001 among them, in a whole number of ticks.
constexpr AVRational tick{1, 120'000};

std::int64_t ticksOf(Time time) {
    return av_rescale_q(time.count(), {1, 1'000'000}, tick);
}

} // namespace

struct VideoWriter::State {
    QString path;
    double rate = 0;
    AVFormatContext* format = nullptr;
    Owned<AVCodecContext> codec;
    Owned<AVPacket> packet{av_packet_alloc()};
    std::map<std::int64_t, std::int64_t> durations; ///< By timestamp, until the encoder lets go.
    std::int64_t frames = 0;
    bool finished = false;

    void check(int result) const {
        if (result < 0) {
            throw Error(
                fill(Text::tr("The video could not be written: %1."), ffmpegMessage(result)),
                {.file = path, .frame = frames},
                Text::tr("Check that the disk has room, then try again."));
        }
    }

    void start(const Picture& picture) {
        const AVCodec* encoder = avcodec_find_encoder_by_name("libx264");
        check(encoder ? 0 : AVERROR_ENCODER_NOT_FOUND);
        check(avformat_alloc_output_context2(&format, nullptr, "mp4", nullptr));
        codec.reset(avcodec_alloc_context3(encoder));
        codec->width = picture.size().width();
        codec->height = picture.size().height();
        codec->pix_fmt = AV_PIX_FMT_YUV420P;
        codec->colorspace = static_cast<AVColorSpace>(picture.colours().matrix);
        codec->color_primaries = static_cast<AVColorPrimaries>(picture.colours().primaries);
        codec->color_trc = static_cast<AVColorTransferCharacteristic>(picture.colours().transfer);
        codec->color_range = picture.colours().fullRange ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
        codec->sample_aspect_ratio = {1, 1};
        codec->time_base = tick;
        codec->framerate = av_d2q(rate, 60'000);
        codec->thread_count = 0;
        codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        // A keyframe a second and no B-frames: trainers' loaders seek to their samples, and some
        // miscount frames when an edit list hides a reordering delay.
        codec->gop_size = std::max(1, qRound(rate));
        codec->max_b_frames = 0;
        av_opt_set(codec->priv_data, "preset", "superfast", 0);
        av_opt_set(codec->priv_data, "crf", "20", 0);
        check(avcodec_open2(codec.get(), encoder, nullptr));

        AVStream* stream = avformat_new_stream(format, nullptr);
        check(avcodec_parameters_from_context(stream->codecpar, codec.get()));
        stream->time_base = tick;
        // Otherwise the edit list is in milliseconds.
        av_opt_set_int(format->priv_data, "movie_timescale", tick.den, 0);
        check(avio_open(&format->pb, "file:" + QFile::encodeName(path), AVIO_FLAG_WRITE));
        check(avformat_write_header(format, nullptr));
    }

    void encode(const AVFrame* frame) {
        check(avcodec_send_frame(codec.get(), frame));
        int result = 0;
        while ((result = avcodec_receive_packet(codec.get(), packet.get())) >= 0) {
            packet->duration = durations[packet->pts];
            durations.erase(packet->pts);
            av_packet_rescale_ts(packet.get(), tick, format->streams[0]->time_base);
            check(av_interleaved_write_frame(format, packet.get()));
        }
        check(result == AVERROR(EAGAIN) || result == AVERROR_EOF ? 0 : result);
    }
};

VideoWriter::VideoWriter(const QString& path, double nominalRate)
    : state_(std::make_unique<State>()) {
    silenceFfmpeg();
    state_->path = path;
    state_->rate = nominalRate;
}

VideoWriter::~VideoWriter() {
    if (state_->format) {
        avio_closep(&state_->format->pb);
        avformat_free_context(state_->format);
        if (!state_->finished) {
            QFile::remove(state_->path);
        }
    }
}

void VideoWriter::add(const Picture& picture, TimeRange shown) {
    State& s = *state_;
    if (!s.format) {
        s.start(picture);
    }
    const Owned<AVFrame> frame(av_frame_alloc());
    frame->format = AV_PIX_FMT_YUV420P;
    frame->width = picture.size().width();
    frame->height = picture.size().height();
    std::ranges::copy(picture.planes().data, frame->data);
    std::ranges::copy(picture.planes().stride, frame->linesize);
    frame->pts = ticksOf(shown.start);
    s.durations[frame->pts] = ticksOf(shown.end) - frame->pts;
    s.encode(frame.get());
    ++s.frames;
}

void VideoWriter::finish() {
    State& s = *state_;
    s.check(s.format ? 0 : AVERROR(EINVAL));
    s.encode(nullptr);
    s.check(av_write_trailer(s.format));
    s.check(avio_closep(&s.format->pb));
    s.finished = true;
}

void cutClip(FootageReader& reader, FrameRange frames, int maxHeight, const QString& path,
             const Progress& progress) {
    const Footage& footage = reader.footage();
    const QSize whole = footage.sourceOf(frames.start).file.size;
    const QSize fitted = fittedInto(whole, {whole.width(), maxHeight});
    const QSize size((fitted.width() + 1) / 2 * 2, (fitted.height() + 1) / 2 * 2);
    const Time start = footage.timeOf(frames.start);
    const Time end = footage.step(footage.timeOf(frames.end - 1), 1);

    VideoWriter writer(path, frames.length() / toSeconds(end - start));
    for (FrameNumber frame = frames.start; frame < frames.end; ++frame) {
        progress.report(frame - frames.start, frames.length());
        const Time until = frame + 1 < frames.end ? footage.timeOf(frame + 1) : end;
        writer.add(reader.read(frame, size, progress),
                   {footage.timeOf(frame) - start, until - start});
    }
    writer.finish();
}

} // namespace eagle
