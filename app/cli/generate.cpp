#include "core/workflows/generate.h"
#include "app/cli/verb.h"

namespace eagle::cli {

Verb generateVerb() {
    Parameters parameters = withSelection({projectParameter}, false);
    parameters.push_back({"--type", Parameter::Several, "TYPE", "Only pairs of this type"});
    return {"generate", "Write question-answer pairs from the labels, by templates", parameters,
            [](const Call& call) -> Reply {
                Project project(call.project());
                const GenerateReport report =
                    generatePairs(project, call.author, call.selection(), call.progress);
                if (report.cancelled) {
                    throw Error(report.summary());
                }
                return {report.summary(),
                        {{"written", qint64(report.written)},
                         {"removed", qint64(report.removed)},
                         {"clips", qint64(report.clips)},
                         {"bare_clips", qint64(report.bareClips)}}};
            }};
}

} // namespace eagle::cli
