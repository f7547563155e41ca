#include "core/workflows/review.h"
#include "app/cli/verb.h"

namespace eagle::cli {

Verb reviewVerb() {
    return {
        "review", "Accept, reject, reopen or note the selected pairs",
        withSelection(
            {projectParameter,
             {"--accept", Parameter::Flag, "",
              "Accept; stale, failing and rejected pairs only if --id or --status names them"},
             {"--refresh", Parameter::Flag, "",
              "Accept stale pairs whose numbers alone have moved, with the new numbers"},
             {"--unrepair", Parameter::Flag, "", "Give repaired pairs their earlier numbers again"},
             {"--overrule", Parameter::Flag, "",
              "Find what the checks say of the pairs to be no problem"},
             {"--heed", Parameter::Flag, "", "Take --overrule back"},
             {"--reject", Parameter::Optional, "REASON", "Reject, for this reason"},
             {"--reopen", Parameter::Flag, "", "Make pending again"},
             {"--note", Parameter::Optional, "TEXT", "Set the note"}},
            true),
        [](const Call& call) -> Reply {
            Verdict verdict{.reason = call.text("--reject"),
                            .note = call.has("--note") ? std::optional(call.text("--note"))
                                                       : std::nullopt,
                            .refresh = call.has("--refresh"),
                            .overrule = call.has("--overrule") || call.has("--heed")
                                            ? std::optional(!call.has("--heed"))
                                            : std::nullopt,
                            .unrepair = call.has("--unrepair")};
            for (const auto& [option, status] : {std::pair("--accept", PairStatus::Accepted),
                                                 {"--refresh", PairStatus::Accepted},
                                                 {"--unrepair", PairStatus::Pending},
                                                 {"--reject", PairStatus::Rejected},
                                                 {"--reopen", PairStatus::Pending}}) {
                if (call.has(option) && std::exchange(verdict.status, status)) {
                    throw UsageError(Text::tr("Give only one of --accept, --refresh, --unrepair, "
                                              "--reject and --reopen."));
                }
            }
            if (!verdict.status && !verdict.note && !verdict.overrule) {
                throw UsageError(Text::tr("Say what to do, such as --accept, --reject or --note."));
            }
            Project project(call.project());
            const ReviewReport report =
                reviewPairs(project, call.author, call.selection(), verdict, call.progress);
            return {report.summary(),
                    {{"changed", qint64(report.changed)},
                     {"in_bulk", report.inBulk},
                     {"failing_left", qint64(report.failingLeft)},
                     {"stale_left", qint64(report.staleLeft)},
                     {"rejected_left", qint64(report.rejectedLeft)}}};
        }};
}

} // namespace eagle::cli
