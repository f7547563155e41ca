#include "core/workflows/selection.h"

#include "core/domain/names.h"
#include "core/workflows/editing.h"

namespace eagle {

bool Selection::hasPair(const Pair& pair, bool isStale) const {
    const bool status = !namesStatus() || statuses.contains(pair.status) ||
                        (stale && isStale && pair.status != PairStatus::Rejected);
    const bool type = types.empty() || std::ranges::any_of(types, [&](const QString& wanted) {
                          return typeName(wanted) == typeName(pair.type);
                      });
    return status && type && hasClip(pair.clip) &&
           (pairIds.empty() || pairIds.contains(pair.name)) &&
           PairFilter{.words = words}.passes(pair, isStale);
}

std::vector<int> Selection::clipsOf(const Labels& labels) const {
    std::vector<int> selected;
    for (int clip = 0, count = labels.clipCount(); clip < count; ++clip) {
        if (hasClip(clip)) {
            selected.push_back(clip);
        }
    }
    return selected;
}

std::vector<VideoEntry> Selection::videosOf(const Project& project) const {
    std::vector<VideoEntry> entries = listVideos(project);
    for (const QString& name : videos) {
        if (std::ranges::none_of(
                entries, [&](const VideoEntry& entry) { return entry.video.name == name; })) {
            loadVideo(project, name); // Throws the error that names it.
        }
    }
    std::erase_if(entries, [&](const VideoEntry& entry) {
        return (!videos.empty() && !videos.contains(entry.video.name)) ||
               (!splits.empty() && !splits.contains(entry.video.split)) ||
               (!sources.empty() && !sources.contains(entry.video.source, Qt::CaseInsensitive));
    });
    return entries;
}

void forEachVideo(const Project& project, const Selection& selection, const Progress& progress,
                  const std::function<void(const Labels&, const Progress&)>& visit) {
    const std::vector<VideoEntry> entries = selection.videosOf(project);
    const auto count = static_cast<double>(entries.size());
    double done = 0;
    for (const VideoEntry& entry : entries) {
        progress.report(done, count);
        if (const Labels labels = loadLabels(project, entry.video.id); labels.video.id) {
            visit(labels, progress.part(done / count, (done + 1) / count));
        }
        ++done;
    }
}

} // namespace eagle
