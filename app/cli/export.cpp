#include "core/workflows/export.h"
#include "app/cli/verb.h"
#include "core/formats/registry.h"

namespace eagle::cli {

Verb exportVerb() {
    return {"export", "Export accepted pairs with their clips, or a plain table",
            withSelection({projectParameter,
                           {"--format", Parameter::Required, "F",
                            "llava, qa, tracks, actions, videos or answers"},
                           {"--out", Parameter::Required, "PATH",
                            "A folder for llava; a .csv, .tsv or .jsonl file for a table"},
                           {"--every-frame", Parameter::Flag, "",
                            "tracks: a row for every frame, not only the keys"},
                           {"--no-video", Parameter::Flag, "", "llava: write data.json alone"},
                           {"--max-height", Parameter::Optional, "PIXELS",
                            "llava: scale taller clips down to this"},
                           backgroundParameter},
                          true),
            [](const Call& call) -> Reply {
                ExportRequest request{call.oneOf("--format", formatNames(&Format::exports)),
                                      call.text("--out"), call.selection(),
                                      call.has("--every-frame"), !call.has("--no-video")};
                request.maxHeight =
                    std::max(16, call.count("--max-height").value_or(request.maxHeight));
                Project project(call.project());
                const ExportReport report = exportProject(project, request, call.progress);
                return {report.summary(),
                        {{"out", report.out},
                         {"written", qint64(report.written)},
                         {"clips", qint64(report.clips)},
                         {"left_out", leftOutJson(report.leftOut)}}};
            }};
}

} // namespace eagle::cli
