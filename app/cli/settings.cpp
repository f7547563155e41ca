#include "core/workflows/settings.h"
#include "app/cli/verb.h"

namespace eagle::cli {

Verb settingsVerb() {
    return {
        "settings",
        "Show or set how videos are cut into clips; fixed once there are pairs",
        {projectParameter,
         {"--clip-length", Parameter::Optional, "S", "A clip's length (16)"},
         {"--sample-every", Parameter::Optional, "S", "The time between the model's frames (1)"},
         {"--context", Parameter::Optional, "S", "How far past and future reach (30)"}},
        [](const Call& call) -> Reply {
            Project project(call.project());
            const ClipRules old = loadRules(project);
            const ClipRules rules{call.time("--clip-length").value_or(old.length),
                                  call.time("--sample-every").value_or(old.sampleEvery),
                                  call.time("--context").value_or(old.context)};
            changeClipRules(project, call.author, rules);
            return {fill(Text::tr("Clips of %1 s, a sample every %2 s, %3 s of past and future."),
                         toSeconds(rules.length), toSeconds(rules.sampleEvery),
                         toSeconds(rules.context)),
                    {{"clip_length", toSeconds(rules.length)},
                     {"sample_every", toSeconds(rules.sampleEvery)},
                     {"context", toSeconds(rules.context)}}};
        }};
}

} // namespace eagle::cli
