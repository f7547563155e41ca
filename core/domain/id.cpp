#include "core/domain/id.h"

namespace eagle {

Digest& Digest::operator<<(std::int64_t number) {
    // SplitMix64's mixing constants. qHash would do, but it differs between Qt versions.
    std::uint64_t mixed = (state_ ^ static_cast<std::uint64_t>(number)) + 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    state_ = mixed ^ (mixed >> 31U);
    return *this;
}

Digest& Digest::operator<<(QStringView text) {
    *this << text.size();
    for (const QChar unit : text) {
        *this << unit.unicode();
    }
    return *this;
}

} // namespace eagle
