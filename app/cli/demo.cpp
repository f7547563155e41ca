#include "core/workflows/demo.h"
#include "app/cli/verb.h"

namespace eagle::cli {

Verb demoVerb() {
    return {"demo",
            "Create a project with a kitchen video drawn by code, and faults to mend",
            {projectParameter,
             {"--seed", Parameter::Optional, "N", "Varies the objects, their order and timing (1)"},
             {"--minutes", Parameter::Optional, "N", "The video's length (1)"}},
            [](const Call& call) -> Reply {
                const DemoOptions options{
                    static_cast<std::uint32_t>(call.count("--seed").value_or(1)),
                    fromSeconds(60 * std::clamp(call.number("--minutes").value_or(1), 0.0, 1e6))};
                QStringList lines{fill(
                    Text::tr("Created %1. Its tracks have these planted faults:"), call.project())};
                QJsonArray faults;
                for (const PlantedFault& fault :
                     createDemo(call.project(), call.author, options, call.progress)) {
                    lines << "  " + hintFor(fault);
                    faults << QJsonObject{
                        {"kind", QStringList{"drift", "swap", "jump",
                                             "dropout"}[static_cast<int>(fault.kind)]},
                        {"track", fault.track},
                        {"start", toSeconds(fault.range.start)},
                        {"end", toSeconds(fault.range.end)}};
                }
                return {lines.join('\n'), {{"project", call.project()}, {"faults", faults}}};
            }};
}

} // namespace eagle::cli
