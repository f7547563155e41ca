#include "core/media/orientation.h"

#include "core/media/ffmpeg.h"

#include <cmath>
#include <numbers>

namespace eagle {

Orientation Orientation::of(const AVStream& stream) {
    std::size_t size = 0;
    const auto* matrix = reinterpret_cast<const std::int32_t*>(
        av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, &size));
    if (!matrix || size < 9 * sizeof(std::int32_t)) {
        return {};
    }
    // The matrix takes (x, y) to (m0 x + m3 y, m1 x + m4 y). A flip leaves the x axis alone, so
    // where that axis lands gives the turn.
    const double turns = std::atan2(matrix[1], matrix[0]) / (std::numbers::pi / 2);
    return {double(matrix[0]) * matrix[4] < double(matrix[1]) * matrix[3],
            static_cast<int>((std::lround(turns) + 4) % 4 * 90)};
}

} // namespace eagle
