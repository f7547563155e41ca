#pragma once

// Domain values for tests that need no files.

#include "core/domain/footage.h"

namespace eagle::test {

/// A file of `frames` frames at a constant rate, which exists on no disk.
inline VideoFile steadyFile(double rate, int frames, Time offset = {}) {
    std::vector<Time> starts;
    starts.reserve(frames);
    for (int frame = 0; frame < frames; ++frame) {
        starts.push_back(fromSeconds(frame / rate));
    }
    return {.path = "/nowhere/steady.mp4",
            .fingerprint = "steady" + secondsText(offset),
            .offset = offset,
            .size = {640, 360},
            .frames = {std::move(starts), fromSeconds(frames / rate)}};
}

} // namespace eagle::test
