#include "app/cli/verb.h"
#include "core/domain/names.h"
#include "core/workflows/review.h"

namespace eagle::cli {

Verb markVerb() {
    return {"mark", "Set the state of the selected clips",
            withSelection(
                {projectParameter,
                 {"STATE", Parameter::Required, "", "todo, tracks_checked, done or unusable"}},
                false),
            [](const Call& call) -> Reply {
                const ClipState state = Call::word(call.text("STATE"), parseClipState,
                                                   "todo, tracks_checked, done, unusable");
                Project project(call.project());
                const qint64 clips =
                    markSelectedClips(project, call.author, call.selection(), state);
                return {fill(Text::tr("Clips marked %1: %2."), nameOf(state), clips),
                        {{"clips", clips}}};
            }};
}

} // namespace eagle::cli
