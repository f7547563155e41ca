#pragma once

#include <QImage>

namespace eagle {

enum class Filter { Bicubic, Lanczos };

/// An RGB32 picture at another size, antialiased and rounded as Pillow does it, because that is
/// what frame encoders were trained on. OpenCV and libyuv differ from it by tens of grey levels.
QImage resampled(const QImage& image, QSize size, Filter filter);

} // namespace eagle
