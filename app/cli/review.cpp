#include "core/workflows/review.h"
#include "app/cli/verb.h"

namespace eagle::cli {

Verb reviewVerb() {
    return {"review", "Accept, reject, reopen or note the selected pairs",
            withSelection({projectParameter,
                           {"--accept", Parameter::Flag, "",
                            "Accept; stale and rejected pairs only if --id or --status names them"},
                           {"--reject", Parameter::Optional, "REASON", "Reject, for this reason"},
                           {"--reopen", Parameter::Flag, "", "Make pending again"},
                           {"--note", Parameter::Optional, "TEXT", "Set the note"}},
                          true),
            [](const Call& call) -> Reply {
                Verdict verdict{.reason = call.text("--reject"),
                                .note = call.has("--note") ? std::optional(call.text("--note"))
                                                           : std::nullopt};
                for (const auto& [option, status] : {std::pair("--accept", PairStatus::Accepted),
                                                     {"--reject", PairStatus::Rejected},
                                                     {"--reopen", PairStatus::Pending}}) {
                    if (call.has(option) && std::exchange(verdict.status, status)) {
                        throw UsageError(
                            Text::tr("Give only one of --accept, --reject and --reopen."));
                    }
                }
                if (!verdict.status && !verdict.note) {
                    throw UsageError(Text::tr("Give --accept, --reject, --reopen or --note."));
                }
                Project project(call.project());
                const ReviewReport report =
                    reviewPairs(project, call.author, call.selection(), verdict, call.progress);
                return {report.summary(),
                        {{"changed", qint64(report.changed)},
                         {"stale_left", qint64(report.staleLeft)},
                         {"rejected_left", qint64(report.rejectedLeft)}}};
            }};
}

} // namespace eagle::cli
