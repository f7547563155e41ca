#include "core/workflows/row_ledger.h"

#include <QFileInfo>

#include <cmath>

namespace eagle {
namespace {

constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();

} // namespace

QString sourceNameOf(const LabelFile& file) {
    return file.source.isEmpty() ? file.format + '/' + QFileInfo(file.path).fileName()
                                 : file.format;
}

// Projects remember these digests, so a field that came later counts only where it is set.

RowDigest digestOf(const VideoRow& row) {
    Digest digest;
    digest << row.duration.value_or(-1us).count() << row.source.value_or("")
           << (row.split > Split::None ? static_cast<int>(*row.split) : -1);
    const QStringList details{row.participant.value_or(""), row.place.value_or(""),
                              row.task.value_or("")};
    if (details.count(QString()) < details.size()) {
        digest << details.join('\n');
    }
    return {VideoScope, TableRowItem, digest.value()};
}

RowDigest digestOfSplit(Split given) {
    return {VideoScope, GivenSplitItem, static_cast<int>(given)};
}

RowDigest digestOfSkipped(const QString& step) {
    return {SkippedScope, Id<void>::of(step).value};
}

RowDigest digestOf(const ActionRow& row, const QString& name) {
    Digest digest;
    digest << row.range.start.count() << row.range.end.count() << row.text;
    if (row.kind > Action::Kind::Action) {
        digest << static_cast<int>(*row.kind) << row.step.value_or(0)
               << static_cast<int>(row.outcome.value_or(Action::Outcome::Unknown));
    }
    return {ActionScope, ActionId::of(name).value, digest.value()};
}

ActionRow rowOf(const Action& action, const QString& video) {
    return {video, action.name, action.range, action.text,
            0,     action.kind, action.step,  action.outcome};
}

RowDigest digestOf(const PairRow& row, std::int64_t item) {
    return {PairScope, item,
            Id<void>::of(row.clip, row.question, row.answer, row.type.value_or(""),
                         row.note.value_or(""), row.reason.value_or(""),
                         static_cast<int>(row.status.value_or(PairStatus::Pending)),
                         row.stale.value_or(false))
                .value};
}

RowDigest digestOf(const TrackRows& track, const KeyRow& row) {
    const Key& key = row.key;
    Digest digest;
    for (const double share : {key.box.x, key.box.y, key.box.w, key.box.h}) {
        digest << (key.visible ? std::llround(share * 1e6) : 0); // As a table holds them.
    }
    digest << key.visible << key.occluded << static_cast<int>(key.origin);
    // Keys by time are the items from 0 up, the label is -1, and keys by frame run from -2 down.
    return {TrackId::of(track.video, track.track).value,
            row.timed ? key.time.count() : -2 - row.frame->value, digest.value()};
}

RowDigest digestOfLabel(const TrackRows& track) {
    return {TrackId::of(track.video, track.track).value, -1,
            Id<void>::of(track.labels.join('\n')).value};
}

bool RowLedger::isNews(const RowDigest& row) {
    const auto [scope, item, digest] = row;
    bool saidByOther = false;
    auto entry = memory_.lower_bound({scope, item, lowest});
    for (; entry != memory_.end() && entry->first.scope == scope && entry->first.item == item;
         ++entry) {
        if (entry->first.source == source_) {
            return std::exchange(entry->second, digest) != digest || overwrite_;
        }
        saidByOther = saidByOther || entry->second == digest;
    }
    if (!saidByOther || overwrite_) {
        memory_.emplace_hint(entry, ImportedRow{scope, item, source_}, digest);
    }
    return !saidByOther || overwrite_;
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
