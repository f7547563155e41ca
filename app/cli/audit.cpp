#include "core/workflows/audit.h"
#include "app/cli/verb.h"
#include "core/instruct/audit.h"

namespace eagle::cli {

Verb auditVerb() {
    return {"audit",
            "List the acceptances in bulk with their error rates, or draw pairs to audit one",
            {projectParameter,
             {"--draw", Parameter::Optional, "N", "Draw this many more pairs at random"},
             {"--bulk", Parameter::Optional, "N", "From this acceptance; the latest by default"},
             {"--seed", Parameter::Optional, "N", "For the draw; 0 by default"}},
            [](const Call& call) -> Reply {
                Project project(call.project());
                QStringList lines;
                if (const auto count = call.positive("--draw")) {
                    lines << fill(Text::tr("Drawn: %1. “eagle pairs --status audit” lists them. "
                                           "Accept or reject each by its id."),
                                  drawAudit(project, call.author,
                                            {call.positive("--bulk").value_or(0)}, *count,
                                            call.count("--seed").value_or(0), call.progress));
                }
                QJsonArray bulks;
                for (const Bulk& bulk : listBulks(project)) {
                    lines << bulkTitle(bulk) + "\n  " + auditSummary(bulk);
                    QJsonObject object{{"bulk", qint64(bulk.id.value)},
                                       {"author", bulk.author},
                                       {"made", bulk.made.toString(Qt::ISODate)},
                                       {"selection", bulk.selection},
                                       {"pairs", qint64(bulk.pairs)},
                                       {"waiting", qint64(bulk.waiting)},
                                       {"passed", qint64(bulk.passed)},
                                       {"failed", qint64(bulk.failed)}};
                    if (const auto judged = bulk.passed + bulk.failed; judged > 0) {
                        const auto [rate, low, high] = errorRate(bulk.failed, judged);
                        object["error_rate"] =
                            QJsonObject{{"mean", rate}, {"low", low}, {"high", high}};
                    }
                    bulks << object;
                }
                return {lines.empty() ? Text::tr("No pairs have been accepted in bulk.")
                                      : lines.join('\n'),
                        {{"bulks", bulks}}};
            }};
}

} // namespace eagle::cli
