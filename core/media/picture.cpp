#include "core/media/picture.h"

#include "core/domain/error.h"
#include "core/media/ffmpeg.h"

#include <libyuv/rotate.h>
#include <libyuv/scale.h>

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace eagle {
namespace {

int halved(int length) {
    return (length + 1) / 2;
}

/// Vector code reads and writes whole blocks, so rows are padded.
int padded(int length) {
    return (length + 63) / 64 * 64;
}

struct Conversion {
    QSize size;
    AVPixelFormat from = AV_PIX_FMT_NONE;
    AVPixelFormat to = AV_PIX_FMT_NONE;
    int flags = 0;
    int matrix = 0;
    bool fullRange = false; ///< Of the YUV side or sides.

    bool operator==(const Conversion&) const = default;
};

void convertPlanes(const Conversion& wanted, const std::uint8_t* const* from, const int* fromStride,
                   const Picture::Planes& to) {
    // Setting a converter up costs about as much as using it, so each thread keeps its last two.
    thread_local std::array<std::pair<Conversion, Owned<SwsContext>>, 2> converters;
    auto& [known, converter] = converters[wanted.to == AV_PIX_FMT_YUV420P ? 0 : 1];
    const int width = wanted.size.width();
    const int height = wanted.size.height();
    if (!converter || known != wanted) {
        converter.reset(sws_getContext(width, height, wanted.from, width, height, wanted.to,
                                       wanted.flags, nullptr, nullptr, nullptr));
        if (!converter) {
            throw Error(Text::tr("The video's pixel format cannot be converted."));
        }
        const int* table = sws_getCoefficients(wanted.matrix);
        sws_setColorspaceDetails(converter.get(), table, wanted.fullRange, table, wanted.fullRange,
                                 0, 1 << 16, 1 << 16);
        known = wanted;
    }
    sws_scale(converter.get(), from, fromStride, 0, height, to.data.data(), to.stride.data());
}

void scalePlanes(const std::uint8_t* const* from, const int* stride, QSize size,
                 const Picture& to) {
    const auto& [data, toStride] = to.planes();
    libyuv::I420Scale(from[0], stride[0], from[1], stride[1], from[2], stride[2], size.width(),
                      size.height(), data[0], toStride[0], data[1], toStride[1], data[2],
                      toStride[2], to.size().width(), to.size().height(), libyuv::kFilterBox);
}

} // namespace

std::size_t Picture::bytesFor(QSize size) {
    return std::size_t(padded(size.width()) + padded(halved(size.width()))) * (size.height() + 2);
}

Picture::Picture(QSize size, Colours colours)
    : bytes_(static_cast<std::uint8_t*>(av_malloc(bytesFor(size))), av_free), size_(size),
      colours_(colours) {
    if (!bytes_) {
        throw Error(Text::tr("There is not enough memory for a picture."));
    }
    const int chromaStride = padded(halved(size.width()));
    planes_.stride = {padded(size.width()), chromaStride, chromaStride};
    planes_.data[0] = bytes_.get();
    planes_.data[1] = planes_.data[0] + planes_.stride[0] * size.height();
    planes_.data[2] = planes_.data[1] + chromaStride * halved(size.height());
}

Picture::Picture(const AVFrame& frame, Orientation orientation, QSize size)
    : Picture(orientation.turned(size), {frame.colorspace, frame.color_primaries, frame.color_trc,
                                         frame.color_range == AVCOL_RANGE_JPEG}) {
    const QSize stored(frame.width, frame.height);
    const auto format = static_cast<AVPixelFormat>(frame.format);
    if (format == AV_PIX_FMT_YUV420P || format == AV_PIX_FMT_YUVJ420P) {
        colours_.fullRange = colours_.fullRange || format == AV_PIX_FMT_YUVJ420P;
        scalePlanes(frame.data, frame.linesize, stored, *this);
    } else {
        if (av_pix_fmt_desc_get(format)->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) {
            colours_ = {};
        }
        const Picture plain(stored, colours_);
        convertPlanes(
            {stored, format, AV_PIX_FMT_YUV420P, SWS_BILINEAR, colours_.matrix, colours_.fullRange},
            frame.data, frame.linesize, plain.planes_);
        scalePlanes(plain.planes_.data.data(), plain.planes_.stride.data(), stored, *this);
    }
    if (orientation.flipped || orientation.degrees != 0) {
        Picture upright(size, colours_);
        const auto& [from, stride] = planes_;
        const auto& [to, toStride] = upright.planes_;
        // libyuv takes a negative height as a flip before the turn.
        libyuv::I420Rotate(from[0], stride[0], from[1], stride[1], from[2], stride[2], to[0],
                           toStride[0], to[1], toStride[1], to[2], toStride[2], size_.width(),
                           orientation.flipped ? -size_.height() : size_.height(),
                           static_cast<libyuv::RotationMode>(orientation.degrees));
        *this = std::move(upright);
    }
}

Picture::Picture(const QImage& image) : Picture(image.size(), {.matrix = AVCOL_SPC_SMPTE170M}) {
    const QImage rgb = image.convertToFormat(QImage::Format_RGB32);
    const std::array<const std::uint8_t*, 4> data{rgb.constBits()};
    const std::array<int, 4> stride{static_cast<int>(rgb.bytesPerLine())};
    convertPlanes({size_, AV_PIX_FMT_RGB32, AV_PIX_FMT_YUV420P, SWS_BILINEAR, colours_.matrix},
                  data.data(), stride.data(), planes_);
}

Picture Picture::scaled(const QRect& region, QSize size) const {
    if (region.size() == size_ && size == size_) {
        return *this;
    }
    std::array<const std::uint8_t*, 3> corner{};
    for (int plane = 0; plane < 3; ++plane) {
        const int step = plane == 0 ? 1 : 2;
        corner[plane] = planes_.data[plane] + region.top() / step * planes_.stride[plane] +
                        region.left() / step;
    }
    Picture result(size, colours_);
    scalePlanes(corner.data(), planes_.stride.data(), region.size(), result);
    return result;
}

QImage Picture::toImage() const {
    return convert(SWS_BILINEAR);
}

QImage Picture::toExactImage() const {
    return convert(SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT);
}

QImage Picture::convert(int scalerFlags) const {
    const int stride = 4 * padded(size_.width());
    auto* pixels =
        static_cast<std::uint8_t*>(av_malloc(std::size_t(stride) * (size_.height() + 1)));
    if (!pixels) {
        throw Error(Text::tr("There is not enough memory for a picture."));
    }
    QImage image(pixels, size_.width(), size_.height(), stride, QImage::Format_RGB32, av_free,
                 pixels);
    convertPlanes({size_, AV_PIX_FMT_YUV420P, AV_PIX_FMT_RGB32, scalerFlags, colours_.matrix,
                   colours_.fullRange},
                  planes_.data.data(), planes_.stride.data(), {{pixels}, {stride}});
    return image;
}

} // namespace eagle
