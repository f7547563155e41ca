#include "app/cli/verb.h"

namespace eagle::cli {

Verb newVerb() {
    return {"new", "Create an empty project", {projectParameter}, [](const Call& call) -> Reply {
                Project::create(call.project());
                return {fill(Text::tr("Created %1."), call.project()),
                        {{"project", call.project()}}};
            }};
}

} // namespace eagle::cli
