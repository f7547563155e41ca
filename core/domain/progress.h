#pragma once

#include <QString>

#include <functional>
#include <stop_token>

namespace eagle {

/// A long task's link to whoever waits for it: it reports how far it is and learns of
/// cancellation. Cheap to copy and to call often. The listener runs on the task's thread.
/// A default Progress reports to nobody and is never cancelled.
class Progress {
public:
    using Listener = std::function<void(const QString& stage, double fraction)>;

    Progress() = default;
    Progress(Listener listener, std::stop_token stop);

    /// Reports `done` of `total`. Throws Cancelled once a stop has been requested.
    void report(double done, double total) const;
    /// Throws Cancelled once a stop has been requested.
    void check() const;
    /// The share of this task from fraction `from` to `to`, under its own name if one is given.
    Progress part(double from, double to, const QString& stage = {}) const;

private:
    Listener listener_;
    std::stop_token stop_;
    QString stage_;
    double from_ = 0;
    double to_ = 1;
};

} // namespace eagle
