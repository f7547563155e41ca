#include "core/media/seek_table.h"

#include <QDataStream>
#include <QIODevice>

namespace eagle {
namespace {

constexpr qint32 layoutVersion = 1;

auto fieldsOf(auto& key) {
    return std::array{&key.packet, &key.timestamp, &key.position, &key.size, &key.firstFrame};
}

} // namespace

std::size_t SeekTable::keyframeFor(FrameNumber frame) const {
    const auto after = std::ranges::upper_bound(keyframes, frame.value, {}, &Keyframe::firstFrame);
    return std::max<std::ptrdiff_t>(after - keyframes.begin(), 1) - 1;
}

QByteArray SeekTable::toBytes() const {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out << layoutVersion << qint64(reorderDepth) << qint64(firstShown)
        << quint32(frameOfPacket.size()) << quint32(keyframes.size());
    for (const std::int32_t frame : frameOfPacket) {
        out << frame;
    }
    for (const Keyframe& key : keyframes) {
        for (const std::int64_t* field : fieldsOf(key)) {
            out << qint64(*field);
        }
    }
    return bytes;
}

std::optional<SeekTable> SeekTable::fromBytes(const QByteArray& bytes, int frameCount) {
    QDataStream in(bytes);
    qint32 version = 0;
    qint64 depth = 0;
    qint64 firstShown = 0;
    quint32 packets = 0;
    quint32 keys = 0;
    in >> version >> depth >> firstShown >> packets >> keys;
    if (version != layoutVersion || keys == 0 || depth < 0 || depth > 16 ||
        in.device()->bytesAvailable() != 4LL * packets + 40LL * keys) {
        return std::nullopt;
    }
    SeekTable table{std::vector<std::int32_t>(packets), std::vector<Keyframe>(keys), depth,
                    firstShown};
    bool valid = true;
    for (std::int32_t& frame : table.frameOfPacket) {
        in >> frame;
        valid = valid && frame < frameCount;
    }
    for (Keyframe& key : table.keyframes) {
        for (std::int64_t* field : fieldsOf(key)) {
            qint64 value = 0;
            in >> value;
            *field = value;
        }
        valid = valid && key.packet >= 0 && key.packet < packets && key.firstFrame >= 0 &&
                key.firstFrame <= frameCount;
    }
    return valid ? std::optional(std::move(table)) : std::nullopt;
}

} // namespace eagle
