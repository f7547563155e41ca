#include "core/domain/clip.h"

namespace eagle {

int ClipRules::clipCount(Time duration) const {
    // What is left after rounding a duration is no clip.
    return fullClips(duration) + (duration % length >= 1ms ? 1 : 0);
}

TimeRange ClipRules::range(int clip, Time duration) const {
    const Time start = clip * length;
    return {start, std::clamp(duration, start, start + length)};
}

std::vector<Time> ClipRules::samples(TimeRange clip) const {
    std::vector<Time> times;
    for (Time time = clip.start; time < clip.end; time += sampleEvery) {
        times.push_back(time);
    }
    return times;
}

} // namespace eagle
