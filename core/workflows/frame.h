#pragma once

#include "core/domain/time.h"

#include <QSize>

#include <optional>
#include <variant>

namespace eagle {

struct SavedFrame {
    FrameNumber frame;
    Time time{};
    int frames = 0;
    QSize size;
};

/// Writes one frame of a video file or a folder of frames as PNG, upright and with square pixels,
/// by the same rule as the player.
SavedFrame saveFrame(const QString& video, std::variant<FrameNumber, Time> which,
                     const QString& out, std::optional<double> fps = {});

} // namespace eagle
