#include "core/workflows/relink.h"
#include "app/cli/verb.h"

namespace eagle::cli {

Verb relinkVerb() {
    return {"relink",
            "Find moved videos again, by content",
            {projectParameter,
             {"PLACE", Parameter::Required, "", "A folder to search, or one of the moved files"}},
            [](const Call& call) -> Reply {
                Project project(call.project());
                const RelinkReport report =
                    relinkVideos(project, call.author, call.text("PLACE"), call.progress);
                return {(QStringList{report.summary()} + report.missing).join("\n  "),
                        {{"relinked", report.relinked},
                         {"missing", QJsonArray::fromStringList(report.missing)}}};
            }};
}

} // namespace eagle::cli
