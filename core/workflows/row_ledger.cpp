#include "core/workflows/row_ledger.h"

namespace eagle {
namespace {

constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();

} // namespace

bool RowLedger::isNews(std::int64_t scope, std::int64_t item, std::int64_t digest) {
    bool saidByOther = false;
    auto entry = memory_.lower_bound({scope, item, lowest});
    for (; entry != memory_.end() && entry->first.scope == scope && entry->first.item == item;
         ++entry) {
        if (entry->first.source == source_) {
            return std::exchange(entry->second, digest) != digest;
        }
        saidByOther = saidByOther || entry->second == digest;
    }
    if (!saidByOther) {
        memory_.emplace_hint(entry, ImportedRow{scope, item, source_}, digest);
    }
    return !saidByOther;
}

std::vector<std::pair<std::int64_t, std::int64_t>>
RowLedger::withdrawAllBut(std::int64_t scope, const std::vector<std::int64_t>& items) {
    std::vector<std::pair<std::int64_t, std::int64_t>> withdrawn;
    for (auto entry = memory_.lower_bound({scope, lowest, lowest});
         entry != memory_.end() && entry->first.scope == scope;) {
        if (entry->first.source == source_ &&
            !std::ranges::binary_search(items, entry->first.item)) {
            withdrawn.emplace_back(entry->first.item, entry->second);
            entry = memory_.erase(entry);
        } else {
            ++entry;
        }
    }
    return withdrawn;
}

} // namespace eagle
