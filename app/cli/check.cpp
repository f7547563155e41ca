#include "core/workflows/check.h"
#include "app/cli/verb.h"

namespace eagle::cli {

Verb checkVerb() {
    return {"check", "Check the pairs' times and points against the labels",
            withSelection({projectParameter,
                           {"--repair", Parameter::Flag, "",
                            "Put the labels' numbers in place of wrong ones"}},
                          true),
            [](const Call& call) -> Reply {
                Project project(call.project());
                const CheckReport report =
                    checkPairs(project, call.selection(),
                               call.has("--repair") ? std::optional(call.author) : std::nullopt,
                               call.progress);
                QStringList lines;
                QJsonArray repairs;
                QJsonArray problems;
                for (const Repair& repair : report.repairs) {
                    lines << fill(Text::tr("%1 repaired\n  Was: %2\n  Now: %3"), repair.pair,
                                  repair.before.simplified(), repair.after.simplified());
                    repairs << QJsonObject{
                        {"qa", repair.pair}, {"before", repair.before}, {"after", repair.after}};
                }
                for (const FoundProblem& problem : report.problems) {
                    lines << fill(QString("%1:%2 %3 [%4] %5"), problem.video, problem.clip,
                                  problem.pair, nameOf(problem.kind), problem.message);
                    problems << QJsonObject{{"kind", nameOf(problem.kind)},
                                            {"message", problem.message},
                                            {"video", problem.video},
                                            {"clip", problem.clip},
                                            {"start", toSeconds(problem.range.start)},
                                            {"end", toSeconds(problem.range.end)},
                                            {"qa", problem.pair}};
                }
                return {(lines << report.summary()).join('\n'),
                        {{"problems", problems},
                         {"repairs", repairs},
                         {"pairs", qint64(report.pairs)},
                         {"failing", qint64(report.failing)},
                         {"right", qint64(report.right)},
                         {"wrong", qint64(report.wrong)},
                         {"unchecked", qint64(report.unchecked)}}};
            }};
}

} // namespace eagle::cli
