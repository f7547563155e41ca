#include "core/formats/packed_instants.h"

#include "core/formats/label_file.h"

namespace eagle {

void PackedInstants::add(Time time, Action::Kind kind, const QString& text) {
    const QByteArray bytes = text.toUtf8();
    entries_.push_back({time, kind, static_cast<std::uint32_t>(bytes.size())});
    texts_.append(bytes.constData(), bytes.size());
}

void PackedInstants::squeeze() {
    entries_.shrink_to_fit();
    texts_.shrink_to_fit();
}

std::vector<ActionRow> PackedInstants::rows() const {
    std::vector<ActionRow> rows;
    rows.reserve(entries_.size());
    const char* text = texts_.data();
    for (const auto& [time, kind, length] : entries_) {
        rows.push_back({.video = video,
                        .range = {time, time},
                        .text = QString::fromUtf8(text, length),
                        .kind = kind});
        text += length;
    }
    return rows;
}

} // namespace eagle
