#pragma once

#include "core/domain/footage.h"

namespace eagle {

/// A video's sound as interleaved stereo floats, lined up with its frames. Where there is no
/// footage, no sound track or a damaged one, it gives silence. One thread at a time.
class SoundReader {
public:
    static constexpr int sampleRate = 48'000;
    static constexpr int channels = 2;

    explicit SoundReader(Footage footage);
    ~SoundReader();

    /// Whether the first file that reaches past `time` has a sound track.
    bool hasSoundFrom(Time time);
    /// Goes to `time`. At a `speed` other than 1 the pitch is kept.
    void start(Time time, double speed);
    void read(std::span<float> samples);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace eagle
