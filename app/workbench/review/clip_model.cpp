#include "app/workbench/review/clip_model.h"

#include "app/workbench/widgets/theme.h"
#include "core/domain/names.h"
#include "core/workflows/review_edits.h"

#include <numeric>

namespace eagle {

ClipModel::ClipModel(const Document& document) : document_(document) {
    connect(&document_, &Document::overviewChanged, this, &ClipModel::rebuild);
    rebuild();
}

void ClipModel::setFilter(const ClipFilter& filter) {
    std::exchange(filter_, filter).kind == filter.kind ? rebuild() : requeue();
}

void ClipModel::narrowTo(std::optional<ClipSet> clips) {
    narrowing_ = std::move(clips);
    rebuild();
}

void ClipModel::requeue() {
    orderHolds_ = false;
    visited_ = {};
    rebuild();
}

void ClipModel::visit(ClipRef clip) {
    if (queue_ && indexOf(clip).isValid()) {
        visited_ = clip;
    }
}

std::int64_t ClipModel::listedClips() const {
    std::int64_t clips = 0;
    for (const Listed& listed : listed_) {
        clips += std::ssize(listed.clips);
    }
    return clips;
}

ClipSummary ClipModel::summaryOf(ClipRef clip) const {
    const auto& clips = document_.overview().clips;
    const auto found = clips.find(clip);
    ClipSummary summary = found == clips.end() ? ClipSummary{} : found->second;
    if (clip.video == document_.labels().video.id) { // The overview trails the edits.
        summary.state = document_.labels().state(clip.clip);
    }
    return summary;
}

void ClipModel::extendOrder() {
    const Overview& overview = document_.overview();
    if (!orderHolds_ || overview.filling) {
        order_.clear();
    }
    orderHolds_ = overview.loaded && !overview.filling;
    // A clip keeps its place when its doubts are settled, and new ones join at the end.
    const std::set<ClipRef> placed(order_.begin(), order_.end());
    std::vector<std::pair<int, ClipRef>> fresh;
    for (const VideoEntry& entry : overview.videos) {
        for (auto each = overview.clips.lower_bound({entry.video.id, 0});
             each != overview.clips.end() && each->first.video == entry.video.id; ++each) {
            if (each->second.doubt > 0 && !placed.contains(each->first)) {
                fresh.emplace_back(-each->second.doubt, each->first);
            }
        }
    }
    std::ranges::stable_sort(fresh, {}, &std::pair<int, ClipRef>::first);
    for (const auto& [lightness, clip] : fresh) {
        order_.push_back(clip);
    }
}

bool ClipModel::followsPairFilter() const {
    // The counts trail the filter. Those for an earlier one must not hide the clips that a figure
    // has just led to, or outlast the filter's removal.
    const PairFilter& counted = document_.overview().filter;
    return !counted.empty() && !document_.filter().empty() &&
           (!narrowing_ || counted == document_.filter());
}

std::vector<int> ClipModel::passingClips(const VideoEntry& entry,
                                         const std::set<ClipRef>& queued) const {
    const Overview& overview = document_.overview();
    const VideoId video = entry.video.id;
    const int count = overview.rules.clipCount(entry.duration);
    std::vector<int> clips;
    if (narrowing_) {
        clips = narrowing_->at(video);
        std::erase_if(clips, [count](int clip) { return clip >= count; });
    } else {
        clips.resize(count);
        std::iota(clips.begin(), clips.end(), 0);
    }
    const bool byPairs = followsPairFilter();
    if (filter_.kind == ClipFilter::All && !byPairs) {
        return clips;
    }
    auto known = overview.clips.lower_bound({video, 0});
    auto place = queued.lower_bound({video, 0});
    std::vector<int> passing;
    for (const int clip : clips) {
        const ClipRef own{video, clip};
        for (; known != overview.clips.end() && known->first < own; ++known) {
        }
        for (; place != queued.end() && *place < own; ++place) {
        }
        const ClipSummary summary = video == document_.labels().video.id ? summaryOf(own)
                                    : known != overview.clips.end() && known->first == own
                                        ? known->second
                                        : ClipSummary();
        const std::array byKind{true,
                                !isFinished(summary.state),
                                filter_.kind == ClipFilter::WithFootage &&
                                    filmedShare(entry, overview.rules.range(clip, entry.duration)) >
                                        0,
                                summary.stale > 0,
                                summary.failing > 0,
                                isFinished(summary.state),
                                place != queued.end() && *place == own};
        if (byKind[filter_.kind] && (!byPairs || summary.matching > 0)) {
            passing.push_back(clip);
        }
    }
    return passing;
}

void ClipModel::rebuild() {
    const Overview& overview = document_.overview();
    isQueue() ? extendOrder() : order_.clear();
    const std::set<ClipRef> queued(order_.begin(), order_.end());
    const bool everything = filter_.kind == ClipFilter::All && !followsPairFilter();
    const QString name = filter_.name.trimmed();
    std::vector<Listed> listed;
    for (const VideoEntry& entry : overview.videos) {
        if ((narrowing_ && !narrowing_->contains(entry.video.id)) ||
            (!name.isEmpty() &&
             !QStringList{entry.video.name, entry.video.source, nameOf(entry.video.split)}
                  .join('\n')
                  .contains(name, Qt::CaseInsensitive))) {
            continue;
        }
        if (std::vector<int> clips = passingClips(entry, queued); everything || !clips.empty()) {
            listed.push_back({entry, std::move(clips)});
        }
    }
    std::optional<std::vector<Queued>> queue;
    if (isQueue()) {
        std::map<VideoId, std::size_t> places;
        for (const Listed& each : listed) {
            places.emplace(each.entry.video.id, places.size());
        }
        queue.emplace();
        for (std::size_t rank = 0; rank < order_.size(); ++rank) {
            const auto [video, clip] = order_[rank];
            if (const auto place = places.find(video);
                place != places.end() &&
                std::ranges::binary_search(listed[place->second].clips, clip)) {
                queue->push_back({rank, place->second, clip});
            }
        }
    }
    if (listed != listed_ || queue != queue_) {
        beginResetModel();
        listed_ = std::move(listed);
        queue_ = std::move(queue);
        endResetModel();
    }
}

ClipModel::Row ClipModel::rowAt(const QModelIndex& index) const {
    const Overview& overview = document_.overview();
    const bool isVideo = !queue_ && index.internalId() == 0;
    const Listed& listed = listed_[queue_    ? (*queue_)[index.row()].video
                                   : isVideo ? index.row()
                                             : index.internalId() - 1];
    const VideoId video = listed.entry.video.id;
    Row row{&listed.entry};
    if (isVideo) {
        row.range = {0s, listed.entry.duration};
        row.clips = overview.rules.clipCount(listed.entry.duration);
        for (auto each = overview.clips.lower_bound({video, 0});
             each != overview.clips.end() && each->first.video == video; ++each) {
            row.finishedClips += isFinished(each->second.state) ? 1 : 0;
            row.summary.pairs += each->second.pairs;
            row.summary.reviewed += each->second.reviewed;
            row.summary.stale += each->second.stale;
            row.summary.failing += each->second.failing;
        }
    } else {
        row.clip = queue_ ? (*queue_)[index.row()].clip : listed.clips[index.row()];
        row.range = overview.rules.range(*row.clip, listed.entry.duration);
        row.summary = summaryOf({video, *row.clip});
        row.redacted = isRedacted(listed.entry.video, row.range);
    }
    row.filmed = filmedShare(listed.entry, row.range);
    return row;
}

QModelIndex ClipModel::indexOf(ClipRef clip) const {
    const auto video = std::ranges::find(
        listed_, clip.video, [](const Listed& listed) { return listed.entry.video.id; });
    if (video == listed_.end() || !std::ranges::binary_search(video->clips, clip.clip)) {
        return {};
    }
    if (queue_) {
        const auto row = std::ranges::find(
            *queue_, clip, [this](const Queued& queued) { return order_[queued.rank]; });
        return index(int(row - queue_->begin()), 0);
    }
    return index(int(std::ranges::lower_bound(video->clips, clip.clip) - video->clips.begin()), 0,
                 index(int(video - listed_.begin()), 0));
}

std::optional<ClipRef> ClipModel::neighbourInQueue(ClipRef from, int direction,
                                                   bool unfinished) const {
    const auto last = std::ranges::find(order_, indexOf(from).isValid() ? from : visited_);
    const std::ptrdiff_t rank = last == order_.end() ? -1 : last - order_.begin();
    const std::ptrdiff_t after =
        std::ranges::upper_bound(*queue_, rank, {},
                                 [](const Queued& queued) { return std::ptrdiff_t(queued.rank); }) -
        queue_->begin();
    const std::ptrdiff_t count = std::ssize(*queue_);
    for (std::ptrdiff_t step = 0; step < count; ++step) {
        const std::ptrdiff_t row = direction > 0 ? after + step : after - 1 - step;
        if (row < 0 || (row >= count && !unfinished)) {
            break;
        }
        if (const ClipRef each = order_[(*queue_)[row % count].rank];
            each != from && (!unfinished || !isFinished(summaryOf(each).state))) {
            return each;
        }
    }
    return std::nullopt;
}

std::optional<ClipRef> ClipModel::neighbour(ClipRef from, int direction, bool unfinished) const {
    if (queue_) {
        return neighbourInQueue(from, direction, unfinished);
    }
    const auto& videos = document_.overview().videos;
    const auto idOf = [](const VideoEntry& entry) { return entry.video.id; };
    const auto own = std::ranges::find(videos, from.video, idOf) - videos.begin();
    std::optional<ClipRef> first;
    std::optional<ClipRef> before;
    auto place = videos.begin();
    for (const Listed& listed : listed_) {
        place = std::ranges::find(place, videos.end(), listed.entry.video.id, idOf);
        for (const int clip : listed.clips) {
            const ClipRef each{listed.entry.video.id, clip};
            const bool later = std::pair(place - videos.begin(), clip) > std::pair(own, from.clip);
            if (each == from || (direction > 0 && first && !later) ||
                (unfinished && isFinished(summaryOf(each).state))) {
                continue;
            }
            if (later) {
                return direction > 0 ? each : before;
            }
            before = each;
            first = first.value_or(each);
        }
    }
    return direction < 0 ? before : unfinished ? first : std::nullopt;
}

std::optional<ClipRef> ClipModel::firstListed() const {
    if (queue_ && !queue_->empty()) {
        return order_[queue_->front().rank];
    }
    const auto first =
        std::ranges::find_if(listed_, [](const Listed& listed) { return !listed.clips.empty(); });
    return first == listed_.end()
               ? std::nullopt
               : std::optional(ClipRef{first->entry.video.id, first->clips.front()});
}

std::optional<ClipRef> ClipModel::startOf(VideoId video) const {
    const Overview& overview = document_.overview();
    std::optional<ClipRef> first;
    for (const VideoEntry& entry : overview.videos) {
        if (video && entry.video.id != video) {
            continue;
        }
        if (!entry.filmed.empty()) {
            return ClipRef{entry.video.id, overview.rules.clipAt(entry.filmed.front().start)};
        }
        first = first.value_or(ClipRef{entry.video.id, 0});
    }
    return first;
}

QModelIndex ClipModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent)
               ? createIndex(row, column, quintptr(parent.isValid() ? parent.row() + 1 : 0))
               : QModelIndex();
}

QModelIndex ClipModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex()
                                   : createIndex(int(child.internalId()) - 1, 0, quintptr(0));
}

int ClipModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return int(queue_ ? queue_->size() : listed_.size());
    }
    return !queue_ && parent.internalId() == 0 ? int(listed_[parent.row()].clips.size()) : 0;
}

QVariant ClipModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const Row row = rowAt(index);
    const Video& video = row.video->video;
    if (role == Qt::DisplayRole) {
        return queue_     ? fill(QString("%1:%2"), video.name, *row.clip)
               : row.clip ? QString::number(*row.clip)
                          : video.name;
    }
    QStringList lines{
        queue_ || !row.clip ? video.name : QString(),
        row.clip ? fill(tr("Clip %1: %2"), *row.clip, titleOf(row.summary.state)) : QString(),
        row.clip ? QString() : (video.source + ' ' + nameOf(video.split)).trimmed(),
        fill(tr("%1 of %2 pairs reviewed"), row.summary.reviewed, row.summary.pairs),
        row.summary.stale > 0 ? fill(tr("Stale pairs: %1"), row.summary.stale) : QString(),
        row.summary.failing > 0 ? fill(tr("Failing pairs: %1"), row.summary.failing) : QString(),
        row.redacted ? tr("Redacted by its publisher, so it gets no pairs") : QString(),
        row.filmed == 0  ? tr("No footage")
        : row.filmed < 1 ? tr("Part of the footage is missing")
                         : QString()};
    lines.removeAll("");
    return plainToolTip(lines.join('\n'));
}

} // namespace eagle
