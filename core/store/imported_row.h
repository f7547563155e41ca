#pragma once

#include <compare>
#include <cstdint>
#include <map>

namespace eagle {

/// What a row of a file says, in short. `scope` groups rows, such as the keys of a track.
struct RowDigest {
    std::int64_t scope = 0;
    std::int64_t item = 0;
    std::int64_t digest = 0;
};

/// One row of one source, within a video.
struct ImportedRow {
    std::int64_t scope = 0;
    std::int64_t item = 0;
    std::int64_t source = 0;

    auto operator<=>(const ImportedRow&) const = default;
};

/// A digest of what each row said when it was last imported.
using ImportMemory = std::map<ImportedRow, std::int64_t>;

} // namespace eagle
