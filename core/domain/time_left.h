#pragma once

#include <QString>

#include <chrono>
#include <optional>

namespace eagle {

/// Estimates the rest of a task from its pace. A fraction that falls starts a new stage.
class TimeLeft {
public:
    /// In seconds. Nothing while it is too early to tell.
    std::optional<int> at(double fraction);
    /// "40 s left", "12 min left" or "3.5 h left".
    static QString text(int seconds);

private:
    std::chrono::steady_clock::time_point start_;
    double first_ = 0;
    double last_ = 0;
};

} // namespace eagle
