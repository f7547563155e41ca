#pragma once

// JSON too large to hold, read as a stream of values from a file or from within a zip.
// Internal to core/formats.

#include "core/domain/progress.h"

#include <span>
#include <string>
#include <string_view>

namespace eagle {

constexpr std::size_t deepestJson = 64;

/// `path` holds the keys that lead to the value, with "" for each step into an array.
class JsonListener {
public:
    using Path = std::span<const std::string>;

    virtual ~JsonListener() = default;
    virtual void text(Path path, std::string_view value) = 0;
    virtual void number(Path path, double value) = 0;
    virtual void flag(Path /*path*/, bool /*value*/) {}
    /// The object or array at `path` has ended.
    virtual void end(Path path) = 0;
};

bool isZip(const QString& path);

/// Reads the file, or each .json file in it if it is a zip. Throws Error, with the line, for JSON
/// that is broken, cut short or nested deeper than `deepestJson`.
void streamJson(const QString& path, JsonListener& listener, const Progress& progress);

/// Up to `size` bytes from the start of the file, or of the first .json file in it if it is a zip.
QByteArray startOfJson(const QString& path, qint64 size);

} // namespace eagle
