#pragma once

#include <QRandomGenerator>
#include <QString>

#include <compare>
#include <cstdint>

namespace eagle {

/// A 64-bit hash of a sequence of values. Project files hold its results, so it must give the
/// same on every machine and in every version. It guards against accidents, not attacks.
class Digest {
public:
    Digest& operator<<(std::int64_t number);
    Digest& operator<<(QStringView text);
    std::int64_t value() const { return static_cast<std::int64_t>(state_); }

private:
    std::uint64_t state_ = 0;
};

/// A hidden id: random when created here, hashed from the source's identity when imported.
template <typename Tag>
struct Id {
    std::int64_t value = 0;

    static Id random() {
        return {static_cast<std::int64_t>(QRandomGenerator::global()->generate64())};
    }
    template <typename... Parts>
    static Id of(const Parts&... parts) {
        return {(Digest() << ... << parts).value()};
    }
    explicit operator bool() const { return value != 0; }
    auto operator<=>(const Id&) const = default;
};

using VideoId = Id<struct VideoTag>;
using ActionId = Id<struct ActionTag>;
using TrackId = Id<struct TrackTag>;
using PairId = Id<struct PairTag>;
using AnswerId = Id<struct AnswerTag>;
using ReplyId = Id<struct ReplyTag>;
using BulkId = Id<struct BulkTag>;
using StepId = Id<struct StepTag>;

/// A short visible id for something that came without one.
template <typename Tag>
QString visibleName(QChar prefix, Id<Tag> id) {
    return prefix + QString::number(static_cast<std::uint64_t>(id.value) >> 8U, 36);
}

} // namespace eagle
