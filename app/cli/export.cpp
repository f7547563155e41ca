#include "core/workflows/export.h"
#include "app/cli/verb.h"
#include "core/formats/registry.h"

namespace eagle::cli {

Verb exportVerb() {
    return {"export", "Export accepted pairs with their clips, or a plain table",
            withSelection(
                {projectParameter,
                 {"--format", Parameter::Required, "F", "llava, qa, tracks, actions or videos"},
                 {"--out", Parameter::Required, "PATH",
                  "A folder for llava; a .csv, .tsv or .jsonl file for a table"},
                 {"--every-frame", Parameter::Flag, "",
                  "tracks: a row for every frame, not only the keys"},
                 {"--no-video", Parameter::Flag, "", "llava: write data.json alone"},
                 {"--max-height", Parameter::Optional, "PIXELS",
                  "llava: scale taller clips down to this"}},
                true),
            [](const Call& call) -> Reply {
                ExportRequest request{call.format(formatNames(&Format::exports)),
                                      call.text("--out"), call.selection(),
                                      call.has("--every-frame"), !call.has("--no-video")};
                request.maxHeight =
                    std::max(16, call.count("--max-height").value_or(request.maxHeight));
                Project project(call.project());
                const ExportReport report = exportProject(project, request, call.progress);
                QJsonArray leftOut;
                for (const auto& [reason, count] : report.leftOut) {
                    leftOut << QJsonObject{{"reason", reason}, {"count", qint64(count)}};
                }
                return {report.summary(),
                        {{"out", report.out},
                         {"written", qint64(report.written)},
                         {"clips", qint64(report.clips)},
                         {"left_out", leftOut}}};
            }};
}

} // namespace eagle::cli
