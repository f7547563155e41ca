#include "core/workflows/answers.h"
#include "app/cli/verb.h"

#include <QJsonDocument>

namespace eagle::cli {

Verb answersVerb() {
    return {
        "answers", "List the models' stored answers",
        withSelection(
            {projectParameter, {"--model", Parameter::Several, "NAME", "Only this model's"}}, true),
        [](const Call& call) -> Reply {
            const Project project(call.project());
            const QStringList wanted = storedNames(project, call.list("--model"));
            QStringList lines;
            QJsonArray answers;
            PairId listed;
            const auto add = [&](const Labels& labels, const Pair& pair, const Answer& answer,
                                 bool stale) {
                if (!wanted.empty() && !wanted.contains(answer.model)) {
                    return;
                }
                if (call.json) {
                    answers << QJsonObject{
                        {"video", labels.video.name},
                        {"clip", pair.clip},
                        {"qa", pair.name},
                        {"question", pair.question},
                        {"reference", pair.answer},
                        {"model", answer.model},
                        {"answer", answer.text},
                        {"cut_off", answer.cutOff},
                        {"stale", stale},
                        {"settings", QJsonDocument::fromJson(answer.settings.toUtf8()).object()}};
                    return;
                }
                if (std::exchange(listed, pair.id) != pair.id) {
                    lines << fill(QString("%1:%2 %3\n  Q: %4\n  A: %5"), labels.video.name,
                                  pair.clip, pair.name, pair.question, pair.answer);
                }
                lines << fill(QString("  %1: %2"), remarkedName(answer, stale),
                              answer.text.simplified());
            };
            forEachAnswer(project, call.selection(), call.progress, add);
            return {lines.empty() ? Text::tr("No answers.") : lines.join('\n'),
                    {{"answers", answers}}};
        }};
}

} // namespace eagle::cli
