#pragma once

// Internal to core/formats: a text file as records of fields.

#include "core/domain/progress.h"

#include <QStringList>

namespace eagle {

/// No line or record may be longer, in characters.
constexpr qsizetype longestRecord = 4'000'000;

/// Gets a record and the line that it starts on. Returns false to stop.
using RecordListener = std::function<bool(const QStringList& fields, std::int64_t line)>;

struct Dialect {
    char separator = ',';
    std::int64_t firstLine = 1; ///< What stands above it is not parsed.
};

/// Reads CSV. Text is UTF-8, or what a byte order mark says.
/// Throws Error for other bytes and for a quotation that is never closed.
void readDelimited(const QString& path, Dialect dialect, const RecordListener& listener,
                   const Progress& progress = {});

/// Reads line by line: each record has one field.
void readLines(const QString& path, const RecordListener& listener, const Progress& progress = {});

} // namespace eagle
