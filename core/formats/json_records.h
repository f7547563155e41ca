#pragma once

// Large JSON, one small part at a time. Internal to core/formats.

#include "core/formats/json_stream.h"
#include "core/formats/label_file.h"

#include <functional>
#include <vector>

namespace eagle {

/// A value with all that it holds. A null counts as absent.
struct JsonValue {
    enum Type { Absent, String, Number, Flag, Container };

    Type type = Absent;
    std::string key; ///< Empty within an array.
    std::string bytes;
    double value = 0;
    std::vector<JsonValue> items;

    explicit operator bool() const { return type != Absent; }
    const JsonValue& operator[](std::string_view name) const;

    /// A string without stray spaces, or a number's digits. Empty for anything else.
    QString words() const;

    /// None if it is absent. Throws Error for words that name no split.
    Split split() const;

    // These throw Error, naming the key, for a value that is absent or unreadable.
    QString text(const char* name) const;
    double number(const char* name) const;
    /// Less than a second before the video's start counts as its start.
    Time time(const char* name) const;
    /// `shift` seconds are added to both. What lies before the video's start is cut off.
    TimeRange range(const char* start, const char* end, double shift = 0) const;
};

using JsonRecordListener = std::function<void(JsonListener::Path path, const JsonValue& record)>;

/// Gives each value that lies `depth` keys deep, and the strings and numbers above them. An Error
/// that `take` throws makes that record an odd row. Throws Error if the JSON is broken.
void readJsonRecords(LabelFile& file, std::size_t depth, const Progress& progress,
                     const JsonRecordListener& take);

/// Calls `take` for each item of `list`. An Error that it throws makes the item an odd row of
/// `video`.
void readJsonItems(LabelFile& file, const QString& video, const JsonValue& list,
                   const std::function<void(const JsonValue&)>& take);

} // namespace eagle
