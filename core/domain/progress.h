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

    using Teller = std::function<void(const QString& sentences)>;

    Progress() = default;
    Progress(Listener listener, std::stop_token stop, Teller teller = {});

    /// Reports `done` of `total`. Throws Cancelled once a stop has been requested.
    void report(double done, double total) const;
    /// Throws Cancelled once a stop has been requested.
    void check() const;
    /// Says something that should not wait until the task is over.
    void tell(const QString& sentences) const;
    /// The share of this task from fraction `from` to `to`, under its own name if one is given.
    Progress part(double from, double to, const QString& stage = {}) const;

private:
    Listener listener_;
    std::stop_token stop_;
    Teller teller_;
    QString stage_;
    double from_ = 0;
    double to_ = 1;
};

} // namespace eagle
