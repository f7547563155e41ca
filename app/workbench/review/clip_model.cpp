#include "app/workbench/review/clip_model.h"

#include "app/workbench/widgets/theme.h"
#include "core/domain/names.h"
#include "core/workflows/review_edits.h"

namespace eagle {
namespace {

double filmedShare(const VideoEntry& entry, TimeRange range) {
    Time filmed{};
    for (const TimeRange& part : entry.filmed) {
        filmed += part.clampedTo(range).length();
    }
    return range.empty() ? 0 : toSeconds(filmed) / toSeconds(range.length());
}

} // namespace

ClipModel::ClipModel(const Document& document) : document_(document) {
    connect(&document_, &Document::overviewChanged, this, &ClipModel::rebuild);
    rebuild();
}

void ClipModel::setFilter(const ClipFilter& filter) {
    filter_ = filter;
    rebuild();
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

void ClipModel::rebuild() {
    const Overview& overview = document_.overview();
    const bool everything = filter_.kind == ClipFilter::All && overview.filter.empty();
    const auto passes = [&](const VideoEntry& entry, int clip) {
        const ClipSummary summary = summaryOf({entry.video.id, clip});
        const std::array byKind{true, !isFinished(summary.state),
                                filmedShare(entry, overview.rules.range(clip, entry.duration)) > 0,
                                summary.stale > 0, isFinished(summary.state)};
        return byKind[filter_.kind] && (overview.filter.empty() || summary.matching > 0);
    };
    std::vector<Listed> listed;
    for (const VideoEntry& entry : overview.videos) {
        if (!QStringList{entry.video.name, entry.video.source, nameOf(entry.video.split)}
                 .join('\n')
                 .contains(filter_.name.trimmed(), Qt::CaseInsensitive)) {
            continue;
        }
        std::vector<int> clips;
        for (int clip = 0; clip < overview.rules.clipCount(entry.duration); ++clip) {
            if (everything || passes(entry, clip)) {
                clips.push_back(clip);
            }
        }
        if (everything || !clips.empty()) {
            listed.push_back({entry, std::move(clips)});
        }
    }
    if (listed != listed_) {
        beginResetModel();
        listed_ = std::move(listed);
        endResetModel();
    }
}

ClipModel::Row ClipModel::rowAt(const QModelIndex& index) const {
    const Overview& overview = document_.overview();
    const bool isVideo = index.internalId() == 0;
    const Listed& listed = listed_[isVideo ? index.row() : index.internalId() - 1];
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
        }
    } else {
        row.clip = listed.clips[index.row()];
        row.range = overview.rules.range(*row.clip, listed.entry.duration);
        row.summary = summaryOf({video, *row.clip});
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
    return index(int(std::ranges::lower_bound(video->clips, clip.clip) - video->clips.begin()), 0,
                 index(int(video - listed_.begin()), 0));
}

std::optional<ClipRef> ClipModel::neighbour(ClipRef from, int direction, bool unfinished) const {
    const auto& videos = document_.overview().videos;
    const auto own = std::ranges::find(videos, from.video,
                                       [](const VideoEntry& entry) { return entry.video.id; }) -
                     videos.begin();
    std::optional<ClipRef> first;
    std::optional<ClipRef> before;
    auto place = videos.begin();
    for (const Listed& listed : listed_) {
        place = std::find(place, videos.end(), listed.entry);
        for (const int clip : listed.clips) {
            const ClipRef each{listed.entry.video.id, clip};
            if (each == from || (unfinished && isFinished(summaryOf(each).state))) {
                continue;
            }
            if (std::pair(place - videos.begin(), clip) > std::pair(own, from.clip)) {
                return direction > 0 ? each : before;
            }
            before = each;
            first = first.value_or(each);
        }
    }
    return direction < 0 ? before : unfinished ? first : std::nullopt;
}

std::optional<ClipRef> ClipModel::firstListed() const {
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
        return int(listed_.size());
    }
    return parent.internalId() == 0 ? int(listed_[parent.row()].clips.size()) : 0;
}

QVariant ClipModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const Row row = rowAt(index);
    const Video& video = row.video->video;
    if (role == Qt::DisplayRole) {
        return row.clip ? QString::number(*row.clip) : video.name;
    }
    QStringList lines{
        row.clip ? fill(tr("Clip %1: %2"), *row.clip, titleOf(row.summary.state)) : video.name,
        row.clip ? QString() : (video.source + ' ' + nameOf(video.split)).trimmed(),
        fill(tr("%1 of %2 pairs reviewed"), row.summary.reviewed, row.summary.pairs),
        row.summary.stale > 0 ? fill(tr("Stale pairs: %1"), row.summary.stale) : QString(),
        row.filmed == 0      ? tr("No footage")
        : row.filmed < 0.995 ? tr("Part of the footage is missing")
                             : QString()};
    lines.removeAll("");
    return plainToolTip(lines.join('\n'));
}

} // namespace eagle
