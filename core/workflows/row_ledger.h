#pragma once

#include "core/formats/label_file.h"
#include "core/store/imported_row.h"

#include <optional>
#include <vector>

namespace eagle {

/// The scopes other than a track, whose scope is its hashed id.
enum LedgerScope : std::int64_t { VideoScope, ActionScope, PairScope, SkippedScope };
/// The items of `VideoScope`. An official split has one for each value of `Split`.
enum VideoItem : std::int64_t {
    TableRowItem = 0,
    OfficialSplitItem = 1,
    GivenSplitItem = 5,
    DetailsItem = 6,
    DescriptionItem = 7
};

/// The name by which a file counts as the same source again. A dataset's rows are the same rows
/// under any file name.
QString sourceNameOf(const LabelFile& file);

RowDigest digestOf(const VideoRow& row);
RowDigest digestOfSplit(Split given);
RowDigest digestOfSkipped(const QString& step);
/// `name` is the row's id, or the one that it gets for having none.
RowDigest digestOf(const ActionRow& row, const QString& name);
ActionRow rowOf(const Action& action, const QString& video);
RowDigest digestOf(const PairRow& row, std::int64_t item);
RowDigest digestOf(const TrackRows& track, const KeyRow& row);
/// A track's label counts as one more of its rows.
RowDigest digestOfLabel(const TrackRows& track);

/// Decides whether a row of a file is news. It is not if its source said the same last time, or,
/// for a source that has not spoken of it yet, if any other did. So importing a file again, or a
/// later copy of it, reverts no correction and no deletion, while a row edited back in a
/// spreadsheet does count.
class RowLedger {
public:
    /// With `overwrite`, every row is news.
    RowLedger(ImportMemory& memory, std::int64_t source, bool overwrite)
        : memory_(memory), source_(source), overwrite_(overwrite) {}

    /// Remembers the row if it is news.
    bool isNews(const RowDigest& row);
    /// Forgets the items of `scope` that this source gave before and that are not in the sorted
    /// `items`. Returns them with their digests.
    std::vector<std::pair<std::int64_t, std::int64_t>>
    withdrawAllBut(std::int64_t scope, const std::vector<std::int64_t>& items);

private:
    ImportMemory& memory_;
    std::int64_t source_;
    bool overwrite_;
};

} // namespace eagle
