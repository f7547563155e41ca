#include "core/media/video_decoder.h"

#include "core/domain/error.h"
#include "core/media/container.h"
#include "core/media/frame_folder_decoder.h"
#include "core/media/seek_table.h"
#include "core/media/video_index.h"

#include <QThread>

namespace eagle {
namespace {

SeekTable seekTableOf(const VideoFile& file) {
    auto table = SeekTable::fromBytes(file.seekTable, file.frames.count());
    if (!table) {
        table = SeekTable::fromBytes(indexVideo(file.path).seekTable, file.frames.count());
    }
    if (!table) {
        throw Error(Text::tr("The project's list of this video's frames does not fit it."),
                    {file.path});
    }
    return std::move(*table);
}

struct PacketRun {
    QString path;
    SeekTable table;
    std::vector<std::int32_t> packetOfFrame;
    std::unique_ptr<Container> container;
    Orientation orientation;
    Owned<AVCodecContext> codec;
    Owned<AVPacket> packet{av_packet_alloc()};
    Owned<AVFrame> frame{av_frame_alloc()};

    bool running = false;  ///< Whether what follows describes a run from a keyframe.
    bool drained = false;  ///< The decoder has been told that no more packets come.
    std::int64_t next = 0; ///< The number of the packet that is read next,
    bool held = false;     ///< unless it is in `packet` already.
    int firstRight = 0;    ///< Frames before this lack a reference in this run.
    int lastOut = -1;
    int lastSkipped = -1;
    bool fedLeading =
        false; ///< Of those frames that lack a reference, at which decoders may complain.
    bool damaged = false;

    void open() {
        container = std::make_unique<Container>(path);
        container->readOnly(container->video());
        next = 0;
        held = false;
    }

    /// Reads up to the keyframe's packet. False if the seek has landed beyond it.
    bool land(const SeekTable::Keyframe& key) {
        while (container->read(*packet) && packet->pos <= key.position) {
            const bool sameTime =
                container->seeksByByte() || !container->isMp4() || packet->pts == key.timestamp;
            if (packet->pos == key.position && packet->size == key.size && sameTime) {
                next = key.packet;
                held = true;
                return true;
            }
        }
        return false;
    }

    void moveTo(std::size_t index) {
        const SeekTable::Keyframe& key = table.keyframes[index];
        if (next == 0 && key.packet == 0) {
            return;
        }
        // Containers land before, on or after what is asked, so check, and ask for less if need be.
        for (std::size_t back = 0; back <= std::min<std::size_t>(index, 7); back = 2 * back + 1) {
            const SeekTable::Keyframe& from = table.keyframes[index - back];
            const int sought =
                container->seeksByByte()
                    ? av_seek_frame(&container->format(), -1, from.position, AVSEEK_FLAG_BYTE)
                    : av_seek_frame(&container->format(), container->video().index, from.timestamp,
                                    AVSEEK_FLAG_BACKWARD);
            if (sought >= 0 && key.position >= 0 && land(key)) {
                return;
            }
        }
        open();
        while (next < key.packet && container->read(*packet)) {
            ++next;
        }
    }

    void restart(FrameNumber target) {
        const std::size_t index = table.keyframeFor(target);
        running = false;
        avcodec_flush_buffers(codec.get());
        moveTo(index);
        running = true;
        drained = fedLeading = damaged = false;
        firstRight = static_cast<int>(table.keyframes[index].firstFrame);
        lastOut = lastSkipped = firstRight - 1;
    }

    void feed(FrameNumber target, bool stopAfterTarget) {
        const bool wanted = next < std::ssize(table.frameOfPacket) &&
                            (!stopAfterTarget || next <= packetOfFrame[target.value]);
        if (!wanted || !(std::exchange(held, false) || container->read(*packet))) {
            drained = true;
            note(avcodec_send_packet(codec.get(), nullptr) < 0);
            return;
        }
        // HEVC's non-reference pictures may still be referred to from a higher temporal layer.
        const int shown = table.frameOfPacket[next];
        const bool skip = shown < target.value && codec->codec_id == AV_CODEC_ID_H264;
        codec->skip_frame = skip ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
        lastSkipped = skip ? std::max(lastSkipped, shown) : lastSkipped;
        packet->pts = packet->dts = next++;
        fedLeading = fedLeading || shown < firstRight;
        note(avcodec_send_packet(codec.get(), packet.get()) < 0);
    }

    void note(bool failure) {
        damaged = damaged || (failure && (!fedLeading || lastOut >= firstRight));
    }

    /// Nothing if the target cannot be had from this run. A decoder covers damage with parts of
    /// earlier pictures, so whatever comes after damage does not count.
    std::optional<FrameNumber> nextPicture(FrameNumber target, bool stopAfterTarget) {
        for (int result = 0; result != AVERROR_EOF && !damaged;) {
            result = avcodec_receive_frame(codec.get(), frame.get());
            if (result == AVERROR(EAGAIN) && !drained) {
                feed(target, stopAfterTarget);
            } else if (result < 0) {
                note(true);
                result = result == AVERROR(EAGAIN) ? AVERROR_EOF : result;
            } else if (frame->pts >= 0 && frame->pts < std::ssize(table.frameOfPacket) &&
                       table.frameOfPacket[frame->pts] >= firstRight) {
                lastOut = table.frameOfPacket[frame->pts];
                note(lastOut > target.value || frame->decode_error_flags != 0);
                if (!damaged) {
                    return FrameNumber{lastOut};
                }
            }
        }
        return std::nullopt;
    }

    FrameNumber decode(FrameNumber target, bool stopAfterTarget) {
        if (const auto decoded = nextPicture(target, stopAfterTarget)) {
            return *decoded;
        }
        // The damage may lie in a packet that the target does not need: feed only those that it
        // does.
        restart(target);
        while (const auto decoded = nextPicture(target, true)) {
            if (decoded == target) {
                return target;
            }
        }
        running = false;
        throw Error(Text::tr("This frame cannot be decoded: the file is damaged here."),
                    {.file = path, .frame = target.value},
                    Text::tr("Copy or download the video again."));
    }
};

class PacketDecoder : public VideoDecoder {
public:
    PacketDecoder(const VideoFile& file, int threads);

    FrameNumber advance(FrameNumber target, Next next) override;
    Picture picture(QSize size) const override { return {*run_.frame, run_.orientation, size}; }
    FrameNumber keyframeBefore(FrameNumber frame) const override;

private:
    bool isOnWayTo(FrameNumber target) const;

    PacketRun run_;
};

PacketDecoder::PacketDecoder(const VideoFile& file, int threads) {
    PacketRun& s = run_;
    s.path = file.path;
    s.table = seekTableOf(file);
    s.packetOfFrame.resize(file.frames.count());
    for (int packet = 0; packet < std::ssize(s.table.frameOfPacket); ++packet) {
        if (const int frame = s.table.frameOfPacket[packet]; frame >= 0) {
            s.packetOfFrame[frame] = packet;
        }
    }
    s.open();
    s.orientation = Orientation::of(s.container->video());
    // Each further thread delays the first picture after a seek by one packet.
    s.codec = openDecoder(s.container->video(),
                          threads > 0 ? threads : std::min(QThread::idealThreadCount(), 8),
                          static_cast<int>(s.table.reorderDepth));
    if (!s.codec) {
        throw Error(Text::tr("This build of FFmpeg cannot decode the video."), {file.path});
    }
}

bool PacketDecoder::isOnWayTo(FrameNumber target) const {
    const PacketRun& s = run_;
    return s.running && target.value > std::max(s.lastOut, s.lastSkipped) &&
           (s.drained ? s.packetOfFrame[target.value] < s.next
                      : s.table.keyframes[s.table.keyframeFor(target)].packet <= s.next);
}

FrameNumber PacketDecoder::advance(FrameNumber target, Next next) {
    PacketRun& s = run_;
    if (!isOnWayTo(target)) {
        s.restart(target);
    }
    return s.decode(target, next == Next::Nothing);
}

FrameNumber PacketDecoder::keyframeBefore(FrameNumber frame) const {
    const SeekTable& table = run_.table;
    return std::min(frame,
                    {static_cast<int>(table.keyframes[table.keyframeFor(frame)].firstFrame)});
}

} // namespace

std::unique_ptr<VideoDecoder> VideoDecoder::open(const VideoFile& file, int threads) {
    if (!isAvailable(file)) {
        throw Error(
            QFile::exists(file.path)
                ? Text::tr("This is not the video that was imported: its content has changed.")
                : Text::tr("The video is no longer there."),
            {file.path}, Text::tr("Relink it to where the video is now."));
    }
    if (auto folder = FrameFolder::of(file.path, file.fingerprint)) {
        return std::make_unique<FrameFolderDecoder>(std::move(*folder));
    }
    return std::make_unique<PacketDecoder>(file, threads);
}

} // namespace eagle
