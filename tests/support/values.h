#pragma once

// Domain values for tests that need no files.

#include "core/domain/labels.h"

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

/// A track that is a square of side 0.1 at each (seconds, x).
inline Track trackThrough(const QString& name, const QString& label,
                          std::initializer_list<std::pair<double, double>> stops,
                          Origin origin = Origin::Person) {
    Track track{TrackId::of(name), name, label};
    for (const auto& [seconds, x] : stops) {
        track.keys << Key{fromSeconds(seconds), {x, 0.5, 0.1, 0.1}, true, false, origin};
    }
    return track;
}

inline Action actionAt(double start, double end, const QString& text) {
    const QString name = text + QString::number(start);
    return {ActionId::of(name), name, {fromSeconds(start), fromSeconds(end)}, text};
}

/// 48 s at 30 fps, with actions around and in clip 1, and two tracks.
inline Labels kitchenLabels() {
    return {.video = {VideoId::of(QString("v")), "v"},
            .footage = Footage({steadyFile(30, 1440)}),
            .actions = {actionAt(10, 12, "open fridge"), actionAt(17, 19.5, "open drawer"),
                        actionAt(20, 22, "take knife"), actionAt(26, 30, "cut onion"),
                        actionAt(35, 37, "wash knife")},
            .tracks = {
                trackThrough("1", "knife", {{16, 0.1}, {20, 0.3}, {24, 0.3}, {28, 0.7}, {31, 0.7}}),
                trackThrough("2", "left hand", {{16, 0.9}, {31, 0.6}})}};
}

} // namespace eagle::test
