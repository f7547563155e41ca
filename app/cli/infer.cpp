#include "core/workflows/infer.h"
#include "app/cli/model_options.h"

namespace eagle::cli {

Verb inferVerb() {
    Parameters parameters = withSelection(withAnswering({projectParameter}), true);
    parameters.push_back(
        {"--name", Parameter::Optional, "NAME", "Store the answers under this name"});
    parameters.push_back(
        {"--replace", Parameter::Flag, "", "Replace answers of that name that had other settings"});
    parameters.push_back(backgroundParameter);
    return {"infer", "Have a model answer the pairs' questions, and store its answers", parameters,
            [](const Call& call) -> Reply {
                const InferRequest request{modelChoiceOf(call), samplingOf(call), call.selection(),
                                           call.text("--name").simplified(), call.has("--replace")};
                Project project(call.project());
                const InferReport report =
                    inferAnswers(project, call.author, request, call.progress);
                if (!report.failure.isEmpty()) {
                    throw Error(report.summary());
                }
                return {report.summary(),
                        {{"model", report.model},
                         {"kind", report.kind},
                         {"answered", qint64(report.answered)},
                         {"kept", qint64(report.kept)},
                         {"replaced", qint64(report.replaced)},
                         {"cut_off", qint64(report.cutOff)},
                         {"left_out", leftOutJson(report.leftOut)}}};
            }};
}

} // namespace eagle::cli
