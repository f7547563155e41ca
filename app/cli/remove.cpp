#include "app/cli/verb.h"
#include "core/workflows/review_edits.h"

namespace eagle::cli {

Verb removeVerb() {
    return {"remove",
            "Remove a video and its labels from the project; its files stay",
            {projectParameter, {"VIDEO", Parameter::Required, "", "The video's id"}},
            [](const Call& call) -> Reply {
                Project project(call.project());
                const Labels labels = loadVideo(project, call.text("VIDEO"));
                commitEdit(project, call.author, labels, edits::removeVideo(labels.video));
                return {
                    fill(Text::tr("Removed %1. “eagle undo” brings it back."), labels.video.name),
                    {{"removed", labels.video.name}}};
            }};
}

} // namespace eagle::cli
