#include "app/cli/verb.h"
#include "core/domain/names.h"
#include "core/instruct/staleness.h"
#include "core/workflows/editing.h"

namespace eagle::cli {

namespace {

Reply show(const Call& call) {
    const auto [video, clip] = parseClipName(call.text("CLIP"));
    const Labels labels = loadVideo(Project(call.project()), video);
    if (clip >= labels.clipCount()) {
        throw Error(fill(Text::tr("“%1” has no clip %2: it has %3, counted from 0."), video, clip,
                         labels.clipCount()));
    }
    const ClipContext context = clipContext(labels, clip);
    const auto seconds = [](Time time) { return decimal(toSeconds(time), 2); };
    QStringList lines{fill(Text::tr("%1:%2, %3 s to %4 s, %5"), video, clip,
                           seconds(context.range.start), seconds(context.range.end),
                           nameOf(labels.state(clip)))};
    const Video& whole = labels.video;
    if (labels.isRedacted(clip)) {
        lines << Text::tr("The publisher has redacted some or all of this clip.");
    }
    if (!whole.task.isEmpty()) {
        lines << fill(Text::tr("Task: %1"), whole.task);
    }
    for (qsizetype i = 0; i < labels.recipe.size(); ++i) {
        lines << fill(QString("  %1. %2"), i + 1, labels.recipe[i]);
    }
    if (!whole.skippedSteps.empty()) {
        lines << fill(Text::tr("Skipped: %1"), whole.skippedSteps.join("; "));
    }
    lines << fill(Text::tr("Past: %1"), textsOf(context.past).join(", ")) << Text::tr("Current:");
    QJsonArray current;
    for (const Action& action : context.current) {
        current << QJsonObject{{"start", toSeconds(action.range.start)},
                               {"end", toSeconds(action.range.end)},
                               {"text", action.text},
                               {"id", action.name},
                               {"kind", nameOf(action.kind)},
                               {"step", action.step > 0 ? QJsonValue(action.step) : QJsonValue()},
                               {"outcome", nameOf(action.outcome)}};
        lines << "  " + detailedText(action);
    }
    lines << fill(Text::tr("Future: %1"), textsOf(context.future).join(", "))
          << Text::tr("Trajectories:");
    QJsonArray trajectories;
    for (const Trajectory& trajectory : context.trajectories) {
        QJsonArray points;
        for (const auto& [time, centre] : trajectory.points) {
            points.append(QJsonArray{toSeconds(time), centre.x(), centre.y()});
        }
        trajectories << QJsonObject{
            {"track", trajectory.name}, {"label", trajectory.label}, {"points", points}};
        lines << fill(Text::tr("  %1 (track %2): %3"), trajectory.label, trajectory.name,
                      pointsText(trajectory));
    }
    QJsonArray pairs;
    for (const Pair& pair : labels.pairsOf(clip)) {
        const bool stale = isStale(pair, labels, context);
        pairs << pairJson(pair, stale);
        lines << pairText(pair, stale);
    }
    return {lines.join('\n'),
            {{"video", video},
             {"clip", clip},
             {"start", toSeconds(context.range.start)},
             {"end", toSeconds(context.range.end)},
             {"split", nameOf(labels.video.split)},
             {"source", labels.video.source},
             {"participant", whole.participant},
             {"place", whole.place},
             {"task", whole.task},
             {"recipe", QJsonArray::fromStringList(labels.recipe)},
             {"skipped_steps", QJsonArray::fromStringList(whole.skippedSteps)},
             {"redacted", labels.isRedacted(clip)},
             {"state", nameOf(labels.state(clip))},
             {"past", QJsonArray::fromStringList(textsOf(context.past))},
             {"current", current},
             {"future", QJsonArray::fromStringList(textsOf(context.future))},
             {"trajectories", trajectories},
             {"qa", pairs}}};
}

} // namespace

Verb showVerb() {
    return {"show",
            "Show a clip's context and pairs",
            {projectParameter,
             {"CLIP", Parameter::Required, "", "VIDEO:CLIP, such as P01_01:3; clips count from 0"}},
            show};
}

} // namespace eagle::cli
