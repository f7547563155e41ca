#pragma once

#include "core/domain/action.h"

#include <string>
#include <vector>

namespace eagle {

struct ActionRow;

/// One video's narrations, in a fifth of the memory that their rows would take. A dataset has
/// millions, which an import holds all at once in order to check them before it writes any.
class PackedInstants {
public:
    explicit PackedInstants(QString name) : video(std::move(name)) {}

    QString video;

    void add(Time time, Action::Kind kind, const QString& text);
    /// Frees the room that was kept for more.
    void squeeze();
    bool empty() const { return entries_.empty(); }
    std::vector<ActionRow> rows() const;

private:
    struct Entry {
        Time time;
        Action::Kind kind;
        std::uint32_t length; ///< Of its text, in bytes.
    };

    std::vector<Entry> entries_;
    std::string texts_;
};

} // namespace eagle
