#pragma once

#include "core/domain/track.h"

#include <QImage>

#include <memory>
#include <optional>

namespace eagle {

/// Follows one box from frame to frame on the CPU, with no model weights: a correlation filter on
/// edges and colour finds the shift, a colour histogram steadies it when the shape changes, and a
/// second filter finds the size. Pictures are Format_RGB32 and all of one size.
class QuickTracker {
public:
    /// Pictures larger than this gain nothing.
    static constexpr QSize largestPicture{640, 640};

    QuickTracker(const QImage& picture, const Box& box);
    ~QuickTracker();

    /// The box in the following (or preceding) frame, or nothing if the object is not found there.
    /// It goes on looking where it last saw the object.
    std::optional<Box> follow(const QImage& picture);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace eagle
