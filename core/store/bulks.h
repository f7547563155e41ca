#pragma once

// Acceptances in bulk. The record of one lies outside undo, and counts while any pair points to it.

#include "core/domain/clip.h"
#include "core/store/project.h"

#include <QDateTime>

#include <optional>
#include <vector>

namespace eagle {

struct Bulk {
    BulkId id; ///< Counts from 1.
    QString author;
    QDateTime made;
    QString selection;        ///< As the options of `eagle`.
    std::int64_t pairs = 0;   ///< Leaving out those that a person has since read outside its audit.
    std::int64_t waiting = 0; ///< These three are those drawn for its audit.
    std::int64_t passed = 0;
    std::int64_t failed = 0;
};

BulkId addBulk(Project& project, const QString& author, const QString& selection);
/// The oldest first.
std::vector<Bulk> listBulks(const Project& project);
/// A clip with a pair that awaits its audit.
std::optional<ClipRef> clipToAudit(const Project& project);
/// Its pairs that have not been drawn for its audit.
std::vector<std::pair<VideoId, PairId>> undrawnPairs(const Project& project, BulkId bulk);

} // namespace eagle
