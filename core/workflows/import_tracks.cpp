#include "core/workflows/import_merge.h"
#include "core/workflows/row_ledger.h"

#include <cmath>

namespace eagle {
namespace {

bool sameKey(const Key& a, const Key& b) {
    const auto near = [](double x, double y) { return std::abs(x - y) <= 0.6e-6; };
    return a.visible == b.visible && a.occluded == b.occluded &&
           (!a.visible || (near(a.box.x, b.box.x) && near(a.box.y, b.box.y) &&
                           near(a.box.w, b.box.w) && near(a.box.h, b.box.h)));
}

class TrackMerger {
public:
    TrackMerger(Track& track, const Footage& footage, bool fromDataset, ImportCounts& counts)
        : track_(track), footage_(footage), fromDataset_(fromDataset), counts_(counts) {
        for (const Key& key : std::as_const(track.keys)) {
            keys_.emplace_hint(keys_.end(), key.time, key);
        }
        for (const WaitingKey& key : std::as_const(track.waiting)) {
            waiting_.emplace_hint(waiting_.end(), key.frame, key.key);
        }
    }

    /// `named` holds, sorted, the items of all rows of this track in the file.
    void take(const KeyRow& row, bool news, const std::vector<std::int64_t>& named) {
        if (!row.timed && row.frame->value >= footage_.frameCount()) {
            put(waiting_, waiting_.find(*row.frame), *row.frame, row.key, news);
            return;
        }
        Key key = row.key;
        key.time = row.timed ? key.time : footage_.timeOf(*row.frame);
        auto old = keys_.find(key.time);
        if (old == keys_.end() && !footage_.empty()) {
            // 1.0 s means the key at 1.001 s if that is its frame, unless the file has a row for
            // each.
            const auto next = keys_.lower_bound(key.time);
            for (const auto candidate :
                 {next, next == keys_.begin() ? keys_.end() : std::prev(next)}) {
                if (candidate != keys_.end() &&
                    footage_.snap(candidate->first) == footage_.snap(key.time) &&
                    !std::ranges::binary_search(named, candidate->first.count())) {
                    old = candidate;
                }
            }
        }
        key.time = old == keys_.end() ? key.time : old->first;
        put(keys_, old, key.time, key, news);
    }

    void withdraw(Time time, std::int64_t digest) {
        if (const auto old = keys_.find(time); old != keys_.end() &&
                                               old->second.origin != Origin::Person &&
                                               digestOf({}, KeyRow{old->second}).digest == digest) {
            keys_.erase(old);
            ++counts_.updated;
            changed_ = true;
        }
    }

    void finish() {
        if (!changed_) {
            return;
        }
        track_.keys.clear();
        for (const auto& [time, key] : keys_) {
            track_.keys << key;
        }
        track_.waiting.clear();
        for (const auto& [frame, key] : waiting_) {
            track_.waiting << WaitingKey{frame, key};
        }
    }

private:
    template <typename Place>
    void put(std::map<Place, Key>& keys, typename std::map<Place, Key>::iterator old, Place place,
             const Key& key, bool news) {
        const bool exists = old != keys.end();
        if (exists && sameKey(old->second, key) &&
            (!news || key.origin == Origin::Imported || key.origin == old->second.origin)) {
            return;
        }
        if (!news || (fromDataset_ && exists && old->second.origin == Origin::Person)) {
            // The rows between keys, of an export with every frame, were never keys here.
            counts_.kept +=
                key.origin == Origin::Interpolated || key.origin == Origin::Guess ? 0 : 1;
            return;
        }
        ++(exists ? counts_.updated : counts_.keys);
        keys.insert_or_assign(keys.end(), place, key);
        changed_ = true;
    }

    Track& track_;
    const Footage& footage_;
    bool fromDataset_;
    ImportCounts& counts_;
    std::map<Time, Key> keys_;
    std::map<FrameNumber, Key> waiting_;
    bool changed_ = false;
};

} // namespace

void mergeTrack(Labels& labels, RowLedger& ledger, const TrackRows& rows, const LabelFile& file,
                MergeOutcome& outcome) {
    const TrackId scope = TrackId::of(labels.video.name, rows.track);
    const Track* known = labels.trackNamed(rows.track);
    if (known && known->locked) {
        outcome.counts.skipped += std::ssize(rows.keys);
        outcome.note({fill(Text::tr("Track “%1” of “%2” is locked, so its rows were left out."),
                           rows.track, labels.video.name),
                      {file.path}});
        return;
    }
    Track track = known ? *known : Track{scope, rows.track, rows.labels.value(0, rows.track)};

    // Where one row of many has another label, that row is the one that was edited.
    const auto other = std::ranges::find_if(
        rows.labels, [&](const QString& label) { return label != track.label; });
    const bool labelIsNews = ledger.isNews(digestOfLabel(rows));
    if (known && labelIsNews && other != rows.labels.end()) {
        track.label = *other;
        ++outcome.counts.updated;
    }
    if (labelIsNews && rows.labels.size() > 1) {
        outcome.note({fill(Text::tr("Track “%1” has several labels (%2), and is now “%3”."),
                           rows.track, rows.labels.join(", "), track.label),
                      {file.path}});
    }

    std::vector<std::int64_t> items(rows.keys.size());
    std::ranges::transform(rows.keys, items.begin(),
                           [&](const KeyRow& row) { return digestOf(rows, row).item; });
    items.push_back(digestOfLabel(rows).item);
    std::ranges::sort(items);
    TrackMerger merger(track, labels.footage, !file.source.isEmpty(), outcome.counts);
    if (file.wholeTracks) {
        for (const auto& [item, digest] : ledger.withdrawAllBut(scope.value, items)) {
            merger.withdraw(Time(item), digest);
        }
    }
    for (const KeyRow& row : rows.keys) {
        merger.take(row, ledger.isNews(digestOf(rows, row)), items);
    }
    merger.finish();

    if (known) {
        labels.at(track.id) = track;
    } else if (!track.keys.empty() || !track.waiting.empty()) {
        labels.tracks << track;
        ++outcome.counts.tracks;
    }
    if (!labels.footage.empty() && !track.waiting.empty()) {
        outcome.note({fill(Text::tr("Track “%1” has keys up to frame %2, but “%3” has only %4 "
                                    "frames so far. They wait for more footage."),
                           rows.track, track.waiting.constLast().frame.value, labels.video.name,
                           labels.footage.frameCount()),
                      {file.path}});
    }
}

void placeWaitingKeys(Labels& labels) {
    for (Track& track : labels.tracks) {
        const auto arrived = [&](const WaitingKey& key) {
            return key.frame.value < labels.footage.frameCount();
        };
        const QList<WaitingKey> waiting = track.waiting;
        if (track.waiting.removeIf(arrived) == 0) {
            continue;
        }
        ImportCounts counts;
        TrackMerger merger(track, labels.footage, true, counts);
        for (const WaitingKey& key : waiting) {
            if (arrived(key)) {
                merger.take({key.key, false, key.frame}, true, {});
            }
        }
        merger.finish();
    }
}

} // namespace eagle
