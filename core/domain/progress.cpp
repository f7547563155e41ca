#include "core/domain/progress.h"

#include "core/domain/error.h"

#include <algorithm>
#include <cmath>

namespace eagle {

Progress::Progress(Listener listener, std::stop_token stop, Teller teller)
    : listener_(std::move(listener)), stop_(std::move(stop)), teller_(std::move(teller)) {}

void Progress::tell(const QString& sentences) const {
    if (teller_) {
        teller_(sentences);
    }
}

void Progress::report(double done, double total) const {
    if (listener_) {
        const double fraction = total > 0 ? std::clamp(done / total, 0.0, 1.0) : 0.0;
        listener_(stage_, std::lerp(from_, to_, fraction));
    }
    check();
}

void Progress::check() const {
    if (stop_.stop_requested()) {
        throw Cancelled();
    }
}

Progress Progress::part(double from, double to, const QString& stage) const {
    Progress result = *this;
    result.from_ = std::lerp(from_, to_, from);
    result.to_ = std::lerp(from_, to_, to);
    if (!stage.isEmpty()) {
        result.stage_ = stage;
    }
    return result;
}

} // namespace eagle
