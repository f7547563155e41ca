#include "core/workflows/split.h"

#include "core/domain/error.h"
#include "core/workflows/editing.h"

namespace eagle {
namespace {

std::set<VideoId> selectedIds(const Project& project, const Selection& selection) {
    std::set<VideoId> ids;
    for (const VideoEntry& entry : selection.videosOf(project)) {
        ids.insert(entry.video.id);
    }
    if (ids.empty()) {
        throw Error(Text::tr("The selection holds no video."));
    }
    return ids;
}

/// Gives how many of them it has changed.
std::int64_t describeVideos(Step& step, const std::set<VideoId>& ids, const Progress& progress,
                            const std::function<void(Video&)>& change) {
    std::int64_t changed = 0;
    for (double done = 0; const VideoId id : ids) {
        progress.report(done++, double(ids.size()));
        bool differs = false;
        changeVideo(step, id, [&](Labels& labels) {
            const Video before = labels.video;
            if (before.id) {
                change(labels.video);
            }
            differs = labels.video != before;
        });
        changed += differs ? 1 : 0;
    }
    step.finish();
    return changed;
}

std::vector<Notice> asWarnings(const QStringList& sentences) {
    std::vector<Notice> notices;
    for (const QString& sentence : sentences) {
        notices.push_back({sentence});
    }
    return notices;
}

} // namespace

SplitReport drawSplits(Project& project, const Author& author, const Selection& selection,
                       const SplitRules& rules, const Progress& progress) {
    const std::set<VideoId> chosen = selectedIds(project, selection);
    const SplitPlan plan = planSplits(listVideos(project), chosen, rules);
    if (plan.done.empty() && plan.splits.empty() && plan.left > 0) {
        throw Error(Text::tr("No split was drawn.") + ' ' + plan.warnings.join(' '));
    }
    std::set<VideoId> moved;
    for (const auto& [video, split] : plan.splits) {
        moved.insert(video);
    }
    Step step(project, Text::tr("Draw splits"), author, Step::Size::Batches);
    const std::int64_t changed = describeVideos(step, moved, progress, [&](Video& video) {
        // Somebody may have given it a split since the plan was made.
        if (video.split == Split::None || video.splitIsDrawn) {
            video.split = plan.splits.at(video.id);
            video.splitIsDrawn = video.split != Split::None;
        }
    });
    const QString nothing =
        rules.redraw ? Text::tr("No split has changed. Those that a dataset or a person gave are "
                                "never drawn again.")
                     : Text::tr("Every selected video has a split already. Drawn ones change only "
                                "if you ask for a redraw.");
    return {changed, plan.left, plan.done.empty() && changed == 0 ? nothing : plan.done.join('\n'),
            asWarnings(plan.warnings)};
}

SplitReport assignVideos(Project& project, const Author& author, const Selection& selection,
                         const Assignment& assignment, const Progress& progress) {
    const std::set<VideoId> chosen = selectedIds(project, selection);
    Step step(project, Text::tr("Set split, participant or place"), author, Step::Size::Batches);
    const std::int64_t changed = describeVideos(step, chosen, progress, [&](Video& video) {
        video.split = assignment.split.value_or(video.split);
        video.splitIsDrawn = video.splitIsDrawn && !assignment.split;
        video.participant =
            assignment.participant ? assignment.participant->simplified() : video.participant;
        video.place = assignment.place ? assignment.place->simplified() : video.place;
    });
    return {changed, 0, fill(Text::tr("Videos changed: %1 of %2."), changed, chosen.size()),
            asWarnings(leaksAmong(listVideos(project), chosen))};
}

} // namespace eagle
