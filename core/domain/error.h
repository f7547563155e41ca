#pragma once

#include "core/domain/text.h"

#include <cstdint>
#include <exception>
#include <optional>
#include <string>

namespace eagle {

/// Where something went wrong. Lines count from 1, frames from 0.
struct Place {
    QString file;
    std::optional<std::int64_t> line;
    std::optional<std::int64_t> frame;
};

/// Something that the user should know: what happened, where, and what to do.
/// `what` and `advice` are whole sentences.
struct Notice {
    QString what;
    Place place;
    QString advice;

    /// "labels.csv, line 7: The end is before the start. Swap them."
    QString text() const;
};

/// The one error type. It is caught at the program's edges and never crosses Qt's event loop.
class Error : public std::exception {
public:
    explicit Error(QString what, Place place = {}, QString advice = {});

    const Notice& notice() const { return notice_; }
    QString text() const { return notice_.text(); }
    const char* what() const noexcept override { return utf8_.c_str(); }

private:
    Notice notice_;
    std::string utf8_;
};

/// The user stopped a task. Nothing is wrong.
class Cancelled : public Error {
public:
    Cancelled() : Error(Text::tr("Cancelled.")) {}
};

} // namespace eagle
