#include "core/media/sound_reader.h"

#include "core/domain/error.h"
#include "core/media/container.h"
#include "core/media/seek_table.h"

#include <SoundTouch.h>

#include <deque>

namespace eagle {
namespace {

constexpr AVRational sampleTime{1, SoundReader::sampleRate};
constexpr int soundBlock = 480;

std::int64_t samplesIn(Time time) {
    return av_rescale_q(time.count(), {1, 1'000'000}, sampleTime);
}

/// One file's sound. Positions are in samples from its first frame.
class FileSound {
public:
    explicit FileSound(const VideoFile& file) : container_(file.path) {
        const int index =
            av_find_best_stream(&container_.format(), AVMEDIA_TYPE_AUDIO, -1, -1, nullptr, 0);
        // Without decoding to find out, an MP4's channels may be unknown and "best" finds nothing.
        for (AVStream* stream :
             std::span(container_.format().streams, container_.format().nb_streams)) {
            if (stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO &&
                (!stream_ || stream->index == index)) {
                stream_ = stream;
            }
        }
        if (stream_) {
            container_.readOnly(*stream_);
            codec_ = openDecoder(*stream_, 1);
        }
        const auto table = SeekTable::fromBytes(file.seekTable, file.frames.count());
        origin_ = table ? samplesIn(Time(table->firstShown)) : 0;
    }

    bool exists() const { return codec_ != nullptr; }

    void read(std::int64_t position, std::span<float> samples) {
        const std::int64_t count = std::ssize(samples) / SoundReader::channels;
        if (position != expected_) {
            seek(position);
        }
        expected_ = position + count;
        while (bufferEnd() < position + count && decodeMore()) {
        }
        for (std::int64_t i = std::max(position, bufferStart_);
             i < std::min(position + count, bufferEnd()); ++i) {
            std::copy_n(buffer_.begin() + (i - bufferStart_) * SoundReader::channels,
                        SoundReader::channels,
                        samples.begin() + (i - position) * SoundReader::channels);
        }
        const std::int64_t used =
            std::clamp(position + count, bufferStart_, bufferEnd()) - bufferStart_;
        buffer_.erase(buffer_.begin(), buffer_.begin() + used * SoundReader::channels);
        bufferStart_ += used;
    }

private:
    std::int64_t bufferEnd() const {
        return bufferStart_ + std::ssize(buffer_) / SoundReader::channels;
    }

    void seek(std::int64_t position) {
        // A little early, since a sound packet needs the one before it.
        const std::int64_t early = position + origin_ - SoundReader::sampleRate / 5;
        const std::int64_t stamp = av_rescale_q(early, sampleTime, stream_->time_base);
        if (av_seek_frame(&container_.format(), stream_->index, stamp, AVSEEK_FLAG_BACKWARD) < 0) {
            av_seek_frame(&container_.format(), stream_->index, stamp, 0);
        }
        avcodec_flush_buffers(codec_.get());
        resampler_.reset();
        buffer_.clear();
        bufferStart_ = early - origin_;
    }

    bool decodeMore() {
        while (avcodec_receive_frame(codec_.get(), frame_.get()) < 0) {
            if (!container_.read(*packet_)) {
                return false;
            }
            if (packet_->stream_index == stream_->index) {
                avcodec_send_packet(codec_.get(), packet_.get());
            }
        }
        const bool first = !resampler_;
        if (first) {
            resampler_.reset(swr_alloc());
        }
        if (frame_->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
            av_channel_layout_default(&frame_->ch_layout, frame_->ch_layout.nb_channels);
        }
        const Owned<AVFrame> out(av_frame_alloc());
        av_channel_layout_default(&out->ch_layout, SoundReader::channels);
        out->format = AV_SAMPLE_FMT_FLT;
        out->sample_rate = SoundReader::sampleRate;
        if (swr_convert_frame(resampler_.get(), out.get(), frame_.get()) < 0) {
            resampler_.reset(); // The format has changed; the next frame starts afresh.
            return true;
        }
        if (frame_->best_effort_timestamp != AV_NOPTS_VALUE) {
            const std::int64_t at =
                av_rescale_q(frame_->best_effort_timestamp, stream_->time_base, sampleTime) -
                origin_;
            // Timestamps are rounded, so only a real hole or overlap moves the sound.
            if (first || std::abs(at - bufferEnd()) > SoundReader::sampleRate / 50) {
                buffer_.clear();
                bufferStart_ = at;
            }
        }
        const auto* samples = reinterpret_cast<const float*>(out->data[0]);
        buffer_.insert(buffer_.end(), samples, samples + out->nb_samples * SoundReader::channels);
        return true;
    }

    Container container_;
    AVStream* stream_ = nullptr;
    Owned<AVCodecContext> codec_;
    Owned<SwrContext> resampler_;
    Owned<AVPacket> packet_{av_packet_alloc()};
    Owned<AVFrame> frame_{av_frame_alloc()};
    std::int64_t origin_ = 0;
    std::optional<std::int64_t> expected_;
    std::deque<float> buffer_;
    std::int64_t bufferStart_ = 0;
};

} // namespace

struct SoundReader::State {
    Footage footage;
    const VideoFile* file = nullptr;
    std::unique_ptr<FileSound> sound;
    std::int64_t position = 0; ///< In samples of the labelled video.
    double speed = 1;
    soundtouch::SoundTouch stretcher;

    FileSound* soundAt(Time time) {
        const auto frame = footage.frameAt(time);
        const VideoFile* wanted = frame ? &footage.sourceOf(*frame).file : nullptr;
        if (std::exchange(file, wanted) != wanted) {
            try {
                sound = wanted ? std::make_unique<FileSound>(*wanted) : nullptr;
            } catch (const Error&) { // The picture's decoder tells the user.
                sound.reset();
            }
        }
        return sound && sound->exists() ? sound.get() : nullptr;
    }

    void readPlain(std::span<float> samples) {
        std::ranges::fill(samples, 0.0F);
        while (!samples.empty()) {
            const auto block =
                samples.first(std::min<std::size_t>(samples.size(), soundBlock * channels));
            if (FileSound* source = soundAt(fromSeconds(double(position) / sampleRate))) {
                source->read(position - samplesIn(file->offset), block);
            }
            position += std::ssize(block) / channels;
            samples = samples.subspan(block.size());
        }
    }
};

SoundReader::SoundReader(Footage footage) : state_(std::make_unique<State>()) {
    state_->footage = std::move(footage);
    state_->stretcher.setSampleRate(sampleRate);
    state_->stretcher.setChannels(channels);
}

SoundReader::~SoundReader() = default;

bool SoundReader::hasSoundFrom(Time time) {
    const auto& files = state_->footage.files();
    const auto next =
        std::ranges::find_if(files, [&](const VideoFile& file) { return file.range().end > time; });
    return next != files.end() && state_->soundAt(next->offset) != nullptr;
}

void SoundReader::start(Time time, double speed) {
    state_->position = samplesIn(time);
    state_->speed = speed;
    state_->stretcher.clear();
    state_->stretcher.setTempo(speed);
}

void SoundReader::read(std::span<float> samples) {
    State& s = *state_;
    if (s.speed == 1) {
        s.readPlain(samples);
        return;
    }
    const auto wanted = static_cast<unsigned>(samples.size() / channels);
    std::array<float, std::size_t{soundBlock} * channels> block{};
    while (s.stretcher.numSamples() < wanted) {
        s.readPlain(block);
        s.stretcher.putSamples(block.data(), soundBlock);
    }
    s.stretcher.receiveSamples(samples.data(), wanted);
}

} // namespace eagle
