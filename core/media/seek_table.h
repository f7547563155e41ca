#pragma once

#include "core/domain/time.h"

#include <QByteArray>

#include <optional>
#include <vector>

namespace eagle {

/// Which packet holds which frame, and where decoding can start. Internal to core/media.
///
/// Packets are numbered in file order, and the decoder is told that number in place of a timestamp,
/// so each picture that comes out names its packet whatever the container's clock does:
///
///     packet  0  1  2  3  4  5        frame 2 needs packets 0 to 3;
///     type    I  P  B  B  I  B        frame 4 is stored after the second I but shown before it,
///     frame   0  3  1  2  5  4        so it too starts from packet 0
struct SeekTable {
    struct Keyframe {
        std::int64_t packet = 0;
        std::int64_t timestamp = 0; ///< In the stream's time base.
        std::int64_t position = 0;  ///< With `size`, recognises the packet after a seek.
        std::int64_t size = 0;
        std::int64_t firstFrame = 0; ///< The first frame that decodes rightly from here.
    };

    std::vector<std::int32_t> frameOfPacket; ///< -1 for a packet that is never shown.
    std::vector<Keyframe> keyframes;         ///< In file order; never empty.
    std::int64_t reorderDepth = 0;
    std::int64_t firstShown = 0; ///< The first frame's timestamp in microseconds, to line up sound.

    std::size_t keyframeFor(FrameNumber frame) const;

    QByteArray toBytes() const;
    /// Nothing if the bytes are another version's, damaged, or not about `frameCount` frames.
    static std::optional<SeekTable> fromBytes(const QByteArray& bytes, int frameCount);
};

} // namespace eagle
