#include "core/workflows/selection.h"

#include "core/domain/names.h"
#include "core/domain/text.h"
#include "core/instruct/checks.h"
#include "core/instruct/staleness.h"
#include "core/media/video_index.h"
#include "core/workflows/editing.h"

namespace eagle {

bool Selection::hasType(const QString& type) const {
    return types.empty() || std::ranges::any_of(types, [&](const QString& wanted) {
               return typeName(wanted) == typeName(type);
           });
}

QStringList Selection::arguments() const {
    QStringList options;
    const auto add = [&](const char* option, const auto& values, auto spell) {
        for (const auto& value : values) {
            options << option + spell(value);
        }
    };
    const auto named = [](auto value) { return nameOf(value); };
    add("--video=", videos, std::identity());
    add("--clip=", clips, [](int clip) { return QString::number(clip); });
    add("--source=", sources, std::identity());
    add("--split=", splits, named);
    add("--type=", types, std::identity());
    add("--status=", statuses, named);
    add("--id=", pairIds, std::identity());
    for (const auto& [set, option] : {std::pair(stale, "--status=stale"),
                                      {failing, "--status=failing"},
                                      {audit, "--status=audit"},
                                      {sampled, "--sampled"}}) {
        if (set) {
            options << option;
        }
    }
    return words.isEmpty() ? options : options << "--search=" + words;
}

std::vector<int> Selection::clipsOf(const Labels& labels) const {
    std::vector<int> selected;
    for (int clip = 0, count = labels.clipCount(); clip < count; ++clip) {
        if (hasClip(labels, clip)) {
            selected.push_back(clip);
        }
    }
    return selected;
}

std::vector<const Pair*> Selection::pairsOf(const Labels& labels) const {
    ClipContext context{-1};
    const auto hasStatus = [&](const Pair& pair) {
        if (!namesStatus() || statuses.contains(pair.status) ||
            (audit && pair.audit == Audit::Drawn)) {
            return true;
        }
        if (pair.status == PairStatus::Rejected || (!stale && !failing)) {
            return false;
        }
        if (pair.clip != context.clip) {
            context = clipContext(labels, pair.clip);
        }
        return (stale && isStale(pair, labels, context)) ||
               (failing && !checkPair(pair, labels, context).problems.empty());
    };
    std::vector<const Pair*> selected;
    for (const Pair& pair : labels.pairs) {
        if (hasClip(labels, pair.clip) && hasType(pair.type) &&
            (pairIds.empty() || pairIds.contains(pair.name)) &&
            PairFilter{.words = words}.passes(pair, {}) && hasStatus(pair)) {
            selected.push_back(&pair);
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

QStringList omissionsOf(const std::map<QString, std::int64_t>& leftOut) {
    QStringList lines;
    for (const auto& [reason, count] : leftOut) {
        lines << fill(Text::tr("Left out %1: %2."), count, reason);
    }
    return lines;
}

QString FootageCheck::reasonAgainst(const Labels& labels, int clip) {
    const TimeRange range = labels.clipRange(clip);
    if (!labels.footage.covers(range)) {
        return Text::tr("their clip's footage is missing, wholly or in part");
    }
    for (const VideoFile& file : labels.footage.files()) {
        if (!file.range().overlaps(range)) {
            continue;
        }
        const auto [known, isNew] = available_.try_emplace(file.path + file.fingerprint);
        if (isNew) {
            known->second = isAvailable(file);
        }
        if (!known->second) {
            return Text::tr("their video file has moved, and must be relinked");
        }
    }
    return {};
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
