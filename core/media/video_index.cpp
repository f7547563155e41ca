#include "core/media/video_index.h"

#include "core/domain/error.h"
#include "core/media/container.h"
#include "core/media/frame_folder.h"
#include "core/media/orientation.h"
#include "core/media/seek_table.h"

#include <QCryptographicHash>
#include <QFileInfo>

#include <numeric>

namespace eagle {
namespace {

constexpr AVRational microseconds{1, 1'000'000};

struct PacketFacts {
    std::int64_t pts;
    std::int64_t dts;
    std::int64_t duration;
    std::int64_t position;
    int size;
    int flags;
};
using Packets = std::vector<PacketFacts>;

Error cutShort(const QString& path, std::size_t frame) {
    return Error(
        Text::tr("The video is cut short here: the rest of the file is missing or damaged."),
        {.file = path, .frame = static_cast<std::int64_t>(frame)},
        Text::tr("Copy or download it again, or keep what is left with "
                 "“ffmpeg -i FILE -c copy NEW.mp4”."));
}

Packets listPackets(const QString& path, const Progress& progress) {
    Container container(path);
    AVFormatContext& format = container.format();
    const AVStream& video = container.video();
    if (container.isMp4()) {
        container.skipContent();
    }
    Packets packets;
    std::int64_t reach = 0; // Of all streams, in microseconds.
    std::int64_t shift = 0;
    const Owned<AVPacket> packet(av_packet_alloc());
    while (container.read(*packet)) {
        const std::int64_t stamp = std::max(packet->pts, packet->dts);
        if (stamp != AV_NOPTS_VALUE) {
            reach = std::max(reach, av_rescale_q(av_sat_add64(stamp, packet->duration),
                                                 format.streams[packet->stream_index]->time_base,
                                                 microseconds));
        }
        if (packet->stream_index != video.index) {
            continue;
        }
        // Streams joined end to end start their clock again.
        if (container.seeksByByte() && !packets.empty() && packet->dts != AV_NOPTS_VALUE &&
            packet->dts + shift < packets.back().dts) {
            shift = packets.back().dts + packets.back().duration - packet->dts;
        }
        const auto shifted = [shift](std::int64_t t) {
            return t == AV_NOPTS_VALUE ? t : t + shift;
        };
        packets.push_back({shifted(packet->pts), shifted(packet->dts), packet->duration,
                           packet->pos, packet->size, packet->flags});
        if (packets.size() % 256 == 0) {
            progress.report(double(packet->pos), double(container.fileSize()));
        }
    }

    bool whole =
        packets.empty() || container.seeksByByte() || !(packets.back().flags & AV_PKT_FLAG_CORRUPT);
    if (container.isMp4()) {
        whole = whole &&
                std::cmp_greater_equal(packets.size(), avformat_index_get_entries_count(&video));
    } else if (QByteArrayView(format.iformat->name) == "avi") {
        whole = whole && (packets.empty() || packets.back().dts + 16 >= video.nb_frames);
    } else if (format.duration > 0 && !container.seeksByByte() &&
               format.duration_estimation_method != AVFMT_DURATION_FROM_BITRATE) {
        const std::int64_t meanFrame = reach / std::max<std::int64_t>(1, std::ssize(packets));
        whole = whole && reach + std::max<std::int64_t>(250'000, 2 * meanFrame) >= format.duration;
    }
    if (!whole) {
        throw cutShort(
            path, packets.size() -
                      (!packets.empty() && (packets.back().flags & AV_PKT_FLAG_CORRUPT) ? 1 : 0));
    }
    return packets;
}

struct Decoded {
    std::vector<int> packets; ///< Those that gave a picture, in the order shown.
    QSize size;
    Orientation orientation;
    AVRational timeBase;
    AVRational nominalRate;
};

/// Decodes the first picture, or all of them where timestamps cannot tell which packets are shown.
Decoded decodeFromStart(const QString& path, const Packets& packets, bool& all,
                        const Progress& progress) {
    Container container(path);
    AVStream& video = container.video();
    container.readOnly(video);
    // These store pictures that are never shown, or two in a packet.
    all = all || video.codecpar->codec_id == AV_CODEC_ID_VP8 ||
          (video.codecpar->codec_id == AV_CODEC_ID_MPEG4 && !container.isMp4());
    const Owned<AVCodecContext> codec = openDecoder(video, all ? 0 : 1, 4);
    if (!codec) {
        throw Error(fill(Text::tr("This build of FFmpeg cannot decode its %1 video."),
                         QString(avcodec_get_name(video.codecpar->codec_id))),
                    {path}, Text::tr("Convert it to H.264."));
    }
    Decoded result{{},
                   {},
                   Orientation::of(video),
                   video.time_base,
                   av_guess_frame_rate(&container.format(), &video, nullptr)};
    const Owned<AVPacket> packet(av_packet_alloc());
    const Owned<AVFrame> frame(av_frame_alloc());
    bool started = false;
    for (int number = 0; number <= std::ssize(packets) && (all || result.packets.empty());
         ++number) {
        const bool more = number < std::ssize(packets) && container.read(*packet);
        started = started || !more || (packet->flags & AV_PKT_FLAG_KEY);
        if (!started) {
            continue;
        }
        packet->pts = packet->dts = number;
        avcodec_send_packet(codec.get(), more ? packet.get() : nullptr);
        while (avcodec_receive_frame(codec.get(), frame.get()) >= 0) {
            if (frame->pts >= 0 && frame->pts < std::ssize(packets)) {
                result.packets.push_back(static_cast<int>(frame->pts));
            }
            if (result.size.isEmpty()) {
                const AVRational pixel =
                    av_guess_sample_aspect_ratio(&container.format(), &video, frame.get());
                const double stretch = pixel.num > 0 ? std::clamp(av_q2d(pixel), 0.2, 5.0) : 1.0;
                result.size = result.orientation.turned(
                    {std::max(1, qRound(frame->width * stretch)), frame->height});
            }
        }
        progress.report(number, all ? double(packets.size()) : 0);
    }
    if (result.packets.empty()) {
        throw Error(Text::tr("No picture can be decoded from it."), {.file = path, .frame = 0},
                    Text::tr("Copy or download it again."));
    }
    return result;
}

bool risesStrictly(const std::vector<std::int64_t>& stamps) {
    return stamps.front() != AV_NOPTS_VALUE &&
           std::ranges::adjacent_find(stamps, std::greater_equal{}) == stamps.end();
}

/// The times of the shown packets: their own if they have them, else the file's decoding times
/// (as in AVI), else the nominal rate (as in a raw stream).
FrameTimes timesOf(const Packets& packets, const std::vector<int>& shown, const Decoded& decoded) {
    std::vector<std::int64_t> stamps(shown.size());
    std::ranges::transform(shown, stamps.begin(), [&](int i) { return packets[i].pts; });
    AVRational unit = decoded.timeBase;
    if (!risesStrictly(stamps)) {
        std::ranges::transform(shown, stamps.begin(), [&](int i) { return packets[i].dts; });
        std::ranges::sort(stamps);
    }
    std::int64_t last = packets[shown.back()].duration;
    if (!risesStrictly(stamps)) {
        std::iota(stamps.begin(), stamps.end(), 0);
        unit = av_inv_q(decoded.nominalRate.num > 0 ? decoded.nominalRate : AVRational{25, 1});
        last = 1;
    }
    // Coarse clocks round each frame's length, and with B-frames the stated one may be another's.
    const auto recent = std::min<std::int64_t>(std::ssize(stamps) - 1, 3);
    const std::int64_t usual =
        recent > 0 ? (stamps.back() - stamps.end()[-1 - recent] + recent - 1) / recent : 0;
    if (last <= 0 || std::abs(last - usual) <= 1 || usual > last) {
        last = usual > 0 ? usual : av_rescale_q(40'000, microseconds, unit);
    }
    const auto toTime = [&](std::int64_t stamp) {
        return Time(av_rescale_q(av_sat_sub64(stamp, stamps.front()), unit, microseconds));
    };
    std::vector<Time> starts(stamps.size());
    std::ranges::transform(stamps, starts.begin(), toTime);
    return {std::move(starts),
            toTime(av_sat_add64(stamps.back(), std::max<std::int64_t>(last, 1)))};
}

SeekTable tableOf(const Packets& packets, const std::vector<int>& shown, AVRational timeBase) {
    SeekTable table{std::vector<std::int32_t>(packets.size(), -1)};
    for (int frame = 0; frame < std::ssize(shown); ++frame) {
        table.frameOfPacket[shown[frame]] = frame;
    }
    std::int32_t highest = -1;
    for (int i = 0; i < std::ssize(packets); ++i) {
        const PacketFacts& packet = packets[i];
        const std::int32_t frame = table.frameOfPacket[i];
        if ((packet.flags & AV_PKT_FLAG_KEY) &&
            (table.keyframes.empty() ||
             (packet.position >= 0 && (frame > highest || highest < 0)))) {
            table.keyframes.push_back({i, packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts,
                                       packet.position, packet.size, std::max(frame, 0)});
        }
        highest = std::max(highest, frame);
        if (frame >= 0 && frame < highest) {
            const auto earlier = table.frameOfPacket.begin() + i;
            table.reorderDepth = std::max<std::int64_t>(
                table.reorderDepth, std::count_if(earlier - std::min(i, 16), earlier,
                                                  [&](int f) { return f > frame; }));
        }
    }
    if (table.keyframes.empty()) {
        table.keyframes.push_back({});
    }
    const PacketFacts& first = packets[shown.front()];
    const std::int64_t stamp = first.pts != AV_NOPTS_VALUE ? first.pts : first.dts;
    table.firstShown = stamp == AV_NOPTS_VALUE ? 0 : av_rescale_q(stamp, timeBase, microseconds);
    return table;
}

} // namespace

VideoFile indexVideo(const QString& path, const Progress& progress) {
    const Packets packets = listPackets(path, progress.part(0, 0.9));
    std::vector<int> shown;
    for (int i = 0; i < std::ssize(packets); ++i) {
        if (!(packets[i].flags & AV_PKT_FLAG_DISCARD)) {
            shown.push_back(i);
        }
    }
    const auto ptsOf = [&](int i) { return packets[i].pts; };
    std::ranges::stable_sort(shown, {}, ptsOf);
    bool decodeAll = shown.empty() || ptsOf(shown.front()) == AV_NOPTS_VALUE ||
                     std::ranges::adjacent_find(shown, {}, ptsOf) != shown.end();
    const Decoded decoded = decodeFromStart(path, packets, decodeAll, progress.part(0.9, 1));
    if (decodeAll) {
        shown = decoded.packets;
    } else { // A recording that starts between keyframes opens with packets that give no picture.
        std::erase_if(shown, [&](int i) { return ptsOf(i) < ptsOf(decoded.packets.front()); });
    }
    try {
        return {QFileInfo(path).absoluteFilePath(),
                fingerprintOf(path),
                {},
                decoded.size,
                timesOf(packets, shown, decoded),
                tableOf(packets, shown, decoded.timeBase).toBytes()};
    } catch (const Error& error) {
        throw Error(error.notice().what, {path}, Text::tr("Convert it to H.264 in MP4."));
    }
}

QString fingerprintOf(const QString& path, qint64 samples) {
    const qint64 sampleSize = (1 << 19) / samples;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) {
        return {};
    }
    QCryptographicHash hash(QCryptographicHash::Sha1);
    for (qint64 i = 0; i < samples; ++i) {
        file.seek(std::max<qint64>(0, file.size() - sampleSize) * i / (samples - 1));
        hash.addData(file.read(sampleSize));
    }
    return QString::fromLatin1(hash.result().toHex().left(24)) + '-' + QString::number(file.size());
}

bool hasContent(const QString& path, const QString& fingerprint) {
    const auto folder = FrameFolder::of(path, fingerprint);
    return folder ? folder->isThere() : fingerprintOf(path) == fingerprint;
}

bool isAvailable(const VideoFile& file) {
    return hasContent(file.path, file.fingerprint);
}

const QStringList& videoSuffixes() {
    static const QStringList suffixes{"mp4", "m4v", "mov",  "mkv", "webm", "avi",
                                      "ts",  "mts", "m2ts", "mpg", "mpeg", "flv",
                                      "wmv", "ogv", "mxf",  "3gp", "h264", "hevc"};
    return suffixes;
}

} // namespace eagle
