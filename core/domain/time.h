#pragma once

#include <QString>

#include <algorithm>
#include <chrono>
#include <compare>

namespace eagle {

/// Whole microseconds from the first displayed frame of the labelled video.
using Time = std::chrono::microseconds;
using namespace std::chrono_literals;

/// No video or label may reach past this, which keeps a typing error from making a million clips.
constexpr Time longestVideo = 100h;

/// Rounds to the nearest microsecond. `seconds` must be finite and of a video's magnitude.
Time fromSeconds(double seconds);
constexpr double toSeconds(Time time) {
    return static_cast<double>(time.count()) / 1e6;
}
/// Seconds with six decimals, as files hold them: "52.417000".
QString secondsText(Time time);
/// "00:52.417", or "1:00:52.417" from an hour on.
QString clockText(Time time);

/// Half-open: [start, end).
template <typename Point>
struct Range {
    Point start{};
    Point end{};

    auto length() const { return end - start; }
    bool empty() const { return end <= start; }
    bool contains(Point point) const { return start <= point && point < end; }
    bool overlaps(const Range& other) const { return start < other.end && other.start < end; }
    Range clampedTo(const Range& limits) const {
        return {std::clamp(start, limits.start, limits.end),
                std::clamp(end, limits.start, limits.end)};
    }
    bool operator==(const Range&) const = default;
};

/// A displayed frame's place in presentation order, from 0.
struct FrameNumber {
    int value = 0;

    auto operator<=>(const FrameNumber&) const = default;
    FrameNumber operator+(int frames) const { return {value + frames}; }
    FrameNumber operator-(int frames) const { return {value - frames}; }
    int operator-(FrameNumber other) const { return value - other.value; }
    FrameNumber& operator++() {
        ++value;
        return *this;
    }
};

using TimeRange = Range<Time>;
using FrameRange = Range<FrameNumber>;

} // namespace eagle
