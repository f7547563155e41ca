#include "core/store/encoding.h"

#include <QtEndian>

namespace eagle {
namespace {

// All are runs of little-endian 64-bit numbers. Frames are stored as their steps, compressed.

QByteArray packed(const std::vector<qint64>& numbers) {
    QByteArray blob(std::ssize(numbers) * 8, Qt::Uninitialized);
    if (!numbers.empty()) {
        qToLittleEndian<qint64>(numbers.data(), std::ssize(numbers), blob.data());
    }
    return blob;
}

std::vector<qint64> unpacked(const QByteArray& blob) {
    std::vector<qint64> numbers(blob.size() / 8);
    if (!numbers.empty()) {
        qFromLittleEndian<qint64>(blob.constData(), std::ssize(numbers), numbers.data());
    }
    return numbers;
}

Time withinAVideo(qint64 microseconds) {
    return std::clamp<Time>(Time(microseconds), 0s, 2 * longestVideo);
}

} // namespace

QByteArray toBlob(const QList<Fact>& basis) {
    std::vector<qint64> numbers;
    for (const Fact& fact : basis) {
        numbers.insert(numbers.end(), {static_cast<qint64>(fact.kind), fact.subject,
                                       fact.range.start.count(), fact.range.end.count()});
    }
    return packed(numbers);
}

QList<Fact> basisFromBlob(const QByteArray& blob) {
    const std::vector<qint64> numbers = unpacked(blob);
    QList<Fact> basis;
    for (std::size_t i = 0; i + 4 <= numbers.size(); i += 4) {
        basis << Fact{static_cast<Fact::Kind>(numbers[i]),
                      numbers[i + 1],
                      {withinAVideo(numbers[i + 2]), withinAVideo(numbers[i + 3])}};
    }
    return basis;
}

QByteArray toBlob(const std::vector<RowDigest>& rows) {
    std::vector<qint64> numbers;
    for (const RowDigest& row : rows) {
        numbers.insert(numbers.end(), {row.scope, row.item, row.digest});
    }
    return packed(numbers);
}

std::vector<RowDigest> rowsFromBlob(const QByteArray& blob) {
    const std::vector<qint64> numbers = unpacked(blob);
    std::vector<RowDigest> rows;
    for (std::size_t i = 0; i + 3 <= numbers.size(); i += 3) {
        rows.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    }
    return rows;
}

QByteArray toBlob(const QList<TimeRange>& ranges) {
    std::vector<qint64> numbers;
    for (const TimeRange& range : ranges) {
        numbers.insert(numbers.end(), {range.start.count(), range.end.count()});
    }
    return packed(numbers);
}

QList<TimeRange> rangesFromBlob(const QByteArray& blob) {
    const std::vector<qint64> numbers = unpacked(blob);
    QList<TimeRange> ranges;
    for (std::size_t i = 0; i + 2 <= numbers.size(); i += 2) {
        ranges << TimeRange{withinAVideo(numbers[i]), withinAVideo(numbers[i + 1])};
    }
    return ranges;
}

QByteArray toBlob(const FrameTimes& frames) {
    std::vector<qint64> steps;
    Time previous{};
    for (const Time start : frames.starts()) {
        steps.push_back((start - std::exchange(previous, start)).count());
    }
    return qCompress(packed(steps), 1);
}

FrameTimes frameTimesFromBlob(const QByteArray& blob, Time duration) {
    std::vector<Time> starts;
    Time start{};
    for (const qint64 step : unpacked(qUncompress(blob))) {
        start = withinAVideo((start + withinAVideo(step)).count());
        starts.push_back(start);
    }
    return {std::move(starts), duration};
}

} // namespace eagle
