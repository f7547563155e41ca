#include "core/domain/labels.h"

#include "core/domain/error.h"

namespace eagle {
namespace {

template <typename Item, typename ItemId>
const Item* findIn(const QList<Item>& items, ItemId id) {
    const auto found = std::ranges::find(items, id, &Item::id);
    return found == items.end() ? nullptr : &*found;
}

template <typename Item, typename ItemId>
Item& changeIn(QList<Item>& items, ItemId id) {
    const Item* found = findIn(items, id);
    if (!found) {
        throw Error(Text::tr("What this edit concerns has been deleted in the meantime."));
    }
    return items[found - items.constData()];
}

/// Leaves a sorted list alone, so that it stays shared.
template <typename Item, typename Rank>
void sortBy(QList<Item>& items, Rank rank) {
    if (!std::ranges::is_sorted(std::as_const(items), {}, rank)) {
        std::ranges::sort(items, {}, rank);
    }
}

} // namespace

Time videoDuration(std::optional<Time> stated, Time footageEnd, const LabelExtent& labels) {
    if (stated || labels.lastStart < footageEnd) {
        return std::max(stated.value_or(0s), footageEnd);
    }
    return std::chrono::ceil<std::chrono::seconds>(
        std::max(labels.lastEnd, labels.lastStart + 1us));
}

void Labels::sort() {
    sortBy(actions,
           [](const Action& a) { return std::tie(a.range.start, a.range.end, a.name, a.id); });
    sortBy(pairs, [](const Pair& p) { return std::tie(p.clip, p.position, p.name); });
    sortBy(answers, [](const Answer& a) { return std::tie(a.pair, a.model); });
    sortBy(tracks, [](const Track& track) {
        bool numeric = false;
        const qlonglong number = track.name.toLongLong(&numeric);
        return std::tuple(!numeric, number, track.name);
    });
}

std::span<const Answer> Labels::answersTo(PairId pair) const {
    const auto found = std::ranges::equal_range(answers, pair, {}, &Answer::pair);
    return {answers.constData() + (found.begin() - answers.begin()), found.size()};
}

Time Labels::duration() const {
    LabelExtent extent;
    if (!video.statedDuration) {
        for (const Action& action : actions) {
            extent.lastStart = std::max(extent.lastStart, action.range.start);
            extent.lastEnd = std::max(extent.lastEnd, action.range.end);
        }
        for (const Track& track : tracks) {
            // A closing gap key may lie just past the last frame, and shows nothing there.
            const auto last = std::find_if(track.keys.rbegin(), track.keys.rend(),
                                           [](const Key& key) { return key.visible; });
            if (last != track.keys.rend()) {
                extent.lastStart = std::max(extent.lastStart, last->time);
            }
        }
        if (!pairs.empty()) {
            extent.lastStart = std::max(extent.lastStart, pairs.back().clip * rules.length);
        }
    }
    return videoDuration(video.statedDuration, footage.end(), extent);
}

bool Labels::isRedacted(int clip) const {
    return std::ranges::any_of(video.redacted, [&](TimeRange span) {
        return span.overlaps(rules.range(clip, longestVideo));
    });
}

std::span<const Pair> Labels::pairsOf(int clip) const {
    const std::span all(pairs.constData(), pairs.size());
    return std::ranges::equal_range(all, clip, {}, &Pair::clip);
}

const Action* Labels::find(ActionId id) const {
    return findIn(actions, id);
}
const Track* Labels::find(TrackId id) const {
    return findIn(tracks, id);
}
const Pair* Labels::find(PairId id) const {
    return findIn(pairs, id);
}
const Track* Labels::trackNamed(const QString& name) const {
    const auto found = std::ranges::find(tracks, name, &Track::name);
    return found == tracks.end() ? nullptr : &*found;
}

Action& Labels::at(ActionId id) {
    return changeIn(actions, id);
}
Track& Labels::at(TrackId id) {
    return changeIn(tracks, id);
}
Pair& Labels::at(PairId id) {
    return changeIn(pairs, id);
}

} // namespace eagle
