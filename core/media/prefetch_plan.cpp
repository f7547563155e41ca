#include "core/media/prefetch_plan.h"

namespace eagle {
namespace {

struct Reach {
    int ahead;
    int behind;
};

/// Together they leave a quarter of the cache free, so that filling one side never empties the
/// other.
Reach reachOf(Travel travel, int capacity) {
    const int little = std::min(capacity / 8, 12);
    switch (travel) {
    case Travel::Backward:
        return {little, capacity * 5 / 8};
    case Travel::Jump:
        return {std::min(capacity / 4, 30), std::min(capacity / 2, 90)};
    case Travel::Forward:
    case Travel::Playing:
        break;
    }
    return {std::min(capacity / 2, 90), std::min(capacity / 4, 30)};
}

bool loops(const FrameWish& wish) {
    return wish.travel == Travel::Playing && wish.loop.contains(wish.frame);
}

} // namespace

FrameRange PrefetchPlan::nextRun(bool resting) const {
    const Reach reach = reachOf(wish.travel, capacity);
    const auto single = [](FrameNumber frame) { return FrameRange{frame, frame + 1}; };
    const auto ahead = [&]() -> FrameRange {
        for (int i = 1; i <= reach.ahead; ++i) {
            const FrameNumber frame =
                loops(wish)
                    ? wish.loop.start + (wish.frame + i - wish.loop.start) % wish.loop.length()
                    : wish.frame + i;
            if (frame.value < frameCount && !cached(frame)) {
                return single(frame);
            }
        }
        return {};
    };
    // Each run pays for decoding from its keyframe, so wait until a long one is missing.
    const auto behind = [&](int from) -> FrameRange {
        for (int i = from; i <= reach.behind / 2 && i <= wish.frame.value; ++i) {
            if (const FrameNumber frame = wish.frame - i; !cached(frame)) {
                return {std::max(FrameNumber{}, wish.frame - reach.behind), frame + 1};
            }
        }
        return {};
    };

    if (!cached(wish.frame)) {
        return wish.travel == Travel::Backward ? behind(0) : single(wish.frame);
    }
    if (wish.travel == Travel::Jump && !resting) {
        return {};
    }
    const bool backward = wish.travel == Travel::Backward;
    if (const FrameRange run = backward ? behind(1) : ahead();
        !run.empty() || !resting || wish.travel == Travel::Playing) {
        return run;
    }
    if (capacity >= 16 && !likely.empty() && !cached(likely.front())) {
        return single(likely.front());
    }
    if (const FrameRange run = backward ? ahead() : behind(1); !run.empty()) {
        return run;
    }
    for (const FrameNumber frame : likely) {
        if (capacity >= 16 && !cached(frame)) {
            return single(frame);
        }
    }
    return {};
}

int PrefetchPlan::remoteness(FrameNumber frame) const {
    const Reach reach = reachOf(wish.travel, capacity);
    int offset = frame - wish.frame;
    if (offset < 0 && loops(wish) && wish.loop.contains(frame) &&
        offset + wish.loop.length() <= reach.ahead) {
        offset += wish.loop.length();
    }
    if (offset >= -reach.behind && offset <= reach.ahead) {
        return std::abs(offset);
    }
    return std::ranges::count(likely, frame) > 0 ? capacity - 1 : capacity + std::abs(offset);
}

} // namespace eagle
