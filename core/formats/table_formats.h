#pragma once

// The formats that are tables. Internal to core/formats; each is defined in its own file.

#include "core/formats/table.h"

namespace eagle {

struct TableFormat {
    const char* name;
    std::span<const Column> columns;
    void (*read)(const Table& table, LabelFile& file, const Progress& progress);
    /// It is recognised only with one of these columns, if any are given, but is read without.
    std::span<const Column> marks;
};

extern const TableFormat videosTable;
extern const TableFormat actionsTable;
extern const TableFormat stepsTable;
extern const TableFormat tracksTable;
extern const TableFormat pairsTable;
extern const TableFormat epicActions;
extern const TableFormat epicVideoInfo;
extern const TableFormat epicClasses;
extern const TableFormat captainCookSteps;
extern const TableFormat captainCookInfo;

constexpr Column videoColumn{"video|video_id|video_name"};
constexpr Column startColumn{"start|start_time|begin|from"};
constexpr Column endColumn{"end|end_time|stop|stop_time|to"};
constexpr const char* epicSource = "EPIC-KITCHENS";

/// Reads an action's start and end, which must not be in the wrong order.
TimeRange rangeIn(const Row& row, int start, int end);

} // namespace eagle
