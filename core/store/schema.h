#pragma once

// The project file's layout. Internal to core/store.

#include <array>
#include <cstdint>
#include <string>

namespace eagle {

constexpr int applicationId = 0x4541474c; // "EAGL"
/// Raise it, and migrate, whenever a table changes. Old changesets still apply to a table that has
/// gained columns at its end. To one that is otherwise changed they silently do nothing, so such a
/// migration must rewrite or drop the history too.
constexpr int formatVersion = 3;

/// What takes a file of format `from` to the present one. An empty file is of format 0.
std::string upgradeSql(std::int64_t from);

/// The tables that undo covers. Each has a primary key, and none cascades.
inline constexpr std::array undoneTables{
    "settings",      "video_info", "videos",       "files",   "actions",
    "tracks",        "keys",       "waiting_keys", "pairs",   "clip_states",
    "imported_rows", "answers",    "video_parts",  "recipes", "sampled_clips"};

} // namespace eagle
