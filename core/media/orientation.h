#pragma once

#include <QSize>

struct AVStream;

namespace eagle {

/// What turns a stored picture upright: a mirroring from top to bottom, then a clockwise turn.
struct Orientation {
    bool flipped = false;
    int degrees = 0; ///< 0, 90, 180 or 270.

    static Orientation of(const AVStream& stream);
    /// Upright size from stored size, and the other way round.
    QSize turned(QSize size) const { return degrees % 180 == 0 ? size : size.transposed(); }
};

} // namespace eagle
