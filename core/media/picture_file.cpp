#include "core/media/picture_file.h"

#include <QFile>
#include <QFileInfo>

#include <algorithm>
#include <array>

namespace eagle {
namespace {

constexpr qint64 largestPictureFile = qint64{256} << 20U;
constexpr std::int64_t mostPicturePixels = std::int64_t{8192} * 8192;

AVCodecID pictureCodecOf(const QByteArray& bytes) {
    constexpr std::array<std::pair<const char*, AVCodecID>, 4> signatures{
        {{"\xff\xd8", AV_CODEC_ID_MJPEG},
         {"\x89PNG", AV_CODEC_ID_PNG},
         {"BM", AV_CODEC_ID_BMP},
         {"RIFF", AV_CODEC_ID_WEBP}}};
    for (const auto& [signature, codec] : signatures) {
        if (bytes.startsWith(signature)) {
            return codec;
        }
    }
    return AV_CODEC_ID_NONE;
}

Owned<AVCodecContext> openPictureCodec(AVCodecID id) {
    silenceFfmpeg();
    const AVCodec* decoder = avcodec_find_decoder(id);
    Owned<AVCodecContext> codec(avcodec_alloc_context3(decoder));
    // Otherwise what is damaged is filled in with parts of an earlier picture.
    codec->err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
    codec->max_pixels = mostPicturePixels;
    return decoder && avcodec_open2(codec.get(), decoder, nullptr) >= 0 ? std::move(codec)
                                                                        : nullptr;
}

} // namespace

bool isPictureName(std::string_view name) {
    constexpr std::array<std::string_view, 5> endings{".jpg", ".jpeg", ".png", ".bmp", ".webp"};
    return std::ranges::any_of(endings, [name](std::string_view ending) {
        return name.size() >= ending.size() &&
               qstrnicmp(&name[name.size() - ending.size()], ending.data(), ending.size()) == 0;
    });
}

QByteArray pictureBytes(const QString& path, qint64 limit) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)
               ? file.read(std::min(file.size(), limit))
               : QByteArray();
}

Owned<AVFrame> decodePictureFile(const QString& path) {
    const QByteArray bytes = pictureBytes(path, largestPictureFile);
    // A decoder remembers tables and sizes, and no picture may depend on the one before it.
    const Owned<AVCodecContext> codec = openPictureCodec(pictureCodecOf(bytes));
    const Owned<AVPacket> packet(av_packet_alloc());
    if (!codec || av_new_packet(packet.get(), static_cast<int>(bytes.size())) < 0) {
        return nullptr;
    }
    std::ranges::copy(bytes, packet->data);
    Owned<AVFrame> frame(av_frame_alloc());
    if (avcodec_send_packet(codec.get(), packet.get()) < 0 ||
        avcodec_receive_frame(codec.get(), frame.get()) < 0 || frame->decode_error_flags != 0) {
        return nullptr;
    }
    if (frame->color_range == AVCOL_RANGE_UNSPECIFIED) { // As it is for a grey JPEG.
        frame->color_range = AVCOL_RANGE_JPEG;
    }
    return frame;
}

} // namespace eagle
