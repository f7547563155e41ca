#pragma once

#include "core/media/orientation.h"

#include <QImage>

#include <array>
#include <memory>

struct AVFrame;

namespace eagle {

/// An upright picture in 8-bit YUV 4:2:0, which takes 3/8 of the memory of RGB.
/// Immutable, and cheap to copy and to share between threads.
class Picture {
public:
    /// FFmpeg's AVColorSpace, AVColorPrimaries and AVColorTransferCharacteristic; 2 is unspecified.
    struct Colours {
        int matrix = 2;
        int primaries = 2;
        int transfer = 2;
        bool fullRange = false;
    };
    struct Planes {
        std::array<std::uint8_t*, 4> data{};
        std::array<int, 4> stride{};
    };

    Picture() = default;
    /// `size` is the upright size wanted.
    Picture(const AVFrame& frame, Orientation orientation, QSize size);
    explicit Picture(const QImage& image);

    QSize size() const { return size_; }
    const Colours& colours() const { return colours_; }
    const Planes& planes() const { return planes_; }
    static std::size_t bytesFor(QSize size);

    /// The part `region`, whose left and top are even, at `size`.
    Picture scaled(const QRect& region, QSize size) const;
    /// Format_RGB32. Untagged video counts as BT.601, as it does for FFmpeg and so for trainers.
    QImage toImage() const;
    /// The same with colour interpolated and rounded carefully, at several times the cost.
    QImage toExactImage() const;

private:
    Picture(QSize size, Colours colours);
    QImage convert(int scalerFlags) const;

    std::shared_ptr<std::uint8_t> bytes_;
    Planes planes_;
    QSize size_;
    Colours colours_;
};

} // namespace eagle
