#include "core/store/history.h"
#include "app/cli/verb.h"

namespace eagle::cli {

namespace {

Reply turn(const Call& call, bool undo) {
    Project project(call.project());
    std::optional<StepRecord> step = undo ? nextToUndo(project) : nextToRedo(project);
    if (const auto chosen = call.count("--step")) {
        const std::vector<StepRecord> steps = history(project, -1);
        const auto found = std::ranges::find(steps, StepId{*chosen}, &StepRecord::id);
        step = found == steps.end() ? StepRecord{{*chosen}} : *found;
    }
    if (!step) {
        throw Error(undo ? Text::tr("There is nothing to undo.")
                         : Text::tr("There is nothing to redo."));
    }
    (undo ? undoStep : redoStep)(project, step->id);
    return {fill(undo ? Text::tr("Undone: %1") : Text::tr("Redone: %1"), step->name),
            {{"step", qint64(step->id.value)}, {"name", step->name}}};
}

constexpr Parameter stepParameter{"--step", Parameter::Optional, "N",
                                  "This step of “eagle history” instead"};

} // namespace

Verb historyVerb() {
    return {"history",
            "List the steps, newest first",
            {projectParameter, {"--limit", Parameter::Optional, "N", "How many (50)"}},
            [](const Call& call) -> Reply {
                QStringList lines;
                QJsonArray steps;
                for (const StepRecord& step :
                     history(Project(call.project()), call.count("--limit").value_or(50))) {
                    steps << QJsonObject{{"step", qint64(step.id.value)},
                                         {"name", step.name},
                                         {"author", step.author},
                                         {"time", step.made.toUTC().toString(Qt::ISODate)},
                                         {"undone", step.undone}};
                    lines << fill(QString("%1\t%2\t%3\t%4%5"), step.id.value,
                                  step.made.toString("yyyy-MM-dd HH:mm"), step.author, step.name,
                                  step.undone ? Text::tr(" (undone)") : QString());
                }
                return {lines.empty() ? Text::tr("No steps yet.") : lines.join('\n'),
                        {{"steps", steps}}};
            }};
}

Verb undoVerb() {
    return {"undo",
            "Undo the latest step",
            {projectParameter, stepParameter},
            [](const Call& call) { return turn(call, true); }};
}

Verb redoVerb() {
    return {"redo",
            "Redo the step that was undone last",
            {projectParameter, stepParameter},
            [](const Call& call) { return turn(call, false); }};
}

} // namespace eagle::cli
