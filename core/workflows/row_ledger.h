#pragma once

#include "core/domain/id.h"
#include "core/store/imported_row.h"

#include <optional>
#include <vector>

namespace eagle {

/// The scopes other than a track, whose scope is its hashed id.
enum LedgerScope : std::int64_t { VideoScope, ActionScope, PairScope };

/// Decides whether a row of a file is news. It is not if its source said the same last time, or,
/// for a source that has not spoken of it yet, if any other did. So importing a file again, or a
/// later copy of it, reverts no correction and no deletion, while a row edited back in a
/// spreadsheet does count.
class RowLedger {
public:
    RowLedger(ImportMemory& memory, const QString& source)
        : memory_(memory), source_(Id<void>::of(source).value) {}

    /// Remembers the row if it is news.
    bool isNews(std::int64_t scope, std::int64_t item, std::int64_t digest);
    /// Forgets the items of `scope` that this source gave before and that are not in the sorted
    /// `items`. Returns them with their digests.
    std::vector<std::pair<std::int64_t, std::int64_t>>
    withdrawAllBut(std::int64_t scope, const std::vector<std::int64_t>& items);

private:
    ImportMemory& memory_;
    std::int64_t source_;
};

} // namespace eagle
