#include "core/domain/time_left.h"

#include "core/domain/text.h"

namespace eagle {

std::optional<int> TimeLeft::at(double fraction) {
    const auto now = std::chrono::steady_clock::now();
    // Time at 0 is spent waiting or preparing, and says nothing of the pace.
    if (last_ <= 0 || fraction < last_) {
        start_ = now;
        first_ = fraction;
    }
    last_ = fraction;
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const double gained = fraction - first_;
    if (gained <= 0 || elapsed < (gained > 0.02 ? 0.7 : 30)) {
        return {};
    }
    return static_cast<int>(std::min(elapsed * (1 - fraction) / gained, 1e8)) + 1;
}

QString TimeLeft::text(int seconds) {
    return seconds < 120    ? fill(Text::tr("%1 s left"), seconds)
           : seconds < 7200 ? fill(Text::tr("%1 min left"), seconds / 60)
                            : fill(Text::tr("%1 h left"), decimal(seconds / 3600.0, 1));
}

} // namespace eagle
