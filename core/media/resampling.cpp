#include "core/media/resampling.h"

#include <QTransform>

#include <cmath>
#include <numbers>

namespace eagle {
namespace {

constexpr int fractionBits = 22;

double weightAt(double distance, Filter filter) {
    const double x = std::abs(distance);
    if (filter == Filter::Bicubic) {
        return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? -0.5 * (((x - 5) * x + 8) * x - 4) : 0;
    }
    const auto sinc = [](double t) {
        return t == 0 ? 1 : std::sin(std::numbers::pi * t) / (std::numbers::pi * t);
    };
    return x < 3 ? sinc(x) * sinc(x / 3) : 0;
}

#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
void addWeighted(int* sums, const uchar* row, int weight, int count) {
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        sums[i] += weight * row[i];
    }
}

QImage withHeight(const QImage& image, int height, Filter filter) {
    if (image.height() == height) {
        return image;
    }
    const double scale = double(image.height()) / height;
    const double stretch = std::max(scale, 1.0);
    const double reach = (filter == Filter::Bicubic ? 2 : 3) * stretch;
    const int bytes = 4 * image.width();
    QImage result(image.width(), height, QImage::Format_RGB32);
    std::vector<double> weights;
    std::vector<int> sums;
    for (int y = 0; y < height; ++y) {
        const double centre = (y + 0.5) * scale;
        const int first = std::max(0, static_cast<int>(std::lround(centre - reach)));
        const int end = std::min(image.height(), static_cast<int>(std::lround(centre + reach)));
        weights.clear();
        for (int row = first; row < end; ++row) {
            weights.push_back(weightAt((row - centre + 0.5) / stretch, filter));
        }
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        sums.assign(bytes, 1 << (fractionBits - 1));
        for (int row = first; row < end; ++row) {
            addWeighted(
                sums.data(), image.constScanLine(row),
                static_cast<int>(std::lround(weights[row - first] / total * (1 << fractionBits))),
                bytes);
        }
        uchar* out = result.scanLine(y);
        const int* from = sums.data();
#pragma omp simd
        for (int i = 0; i < bytes; ++i) {
            out[i] = static_cast<uchar>(std::clamp(from[i] >> fractionBits, 0, 255));
        }
    }
    return result;
}

} // namespace

QImage resampled(const QImage& image, QSize size, Filter filter) {
    // Widths first, as Pillow rounds in between. Turned, they are heights, whose rows vectorise.
    const auto turned = [](const QImage& picture, int degrees) {
        return picture.transformed(QTransform().rotate(degrees));
    };
    const QImage narrow = image.width() == size.width()
                              ? image
                              : turned(withHeight(turned(image, 90), size.width(), filter), -90);
    return withHeight(narrow, size.height(), filter);
}

} // namespace eagle
