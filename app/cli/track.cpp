#include "app/cli/verb.h"
#include "core/workflows/retrack.h"

namespace eagle::cli {

Verb trackVerb() {
    return {"track",
            "Follow an object from its track's keys",
            {projectParameter,
             {"--video", Parameter::Required, "ID", "The video"},
             {"--track", Parameter::Required, "ID", "The track"},
             {"--from", Parameter::Optional, "S", "The range's start (the track's first key)"},
             {"--to", Parameter::Optional, "S", "The range's end (the video's)"},
             {"--tracker", Parameter::Optional, "NAME", "quick, the only one so far"},
             {"--replace-imported", Parameter::Flag, "",
              "Let imported keys in the range go too; a person's always stay"}},
            [](const Call& call) -> Reply {
                if (call.has("--tracker") && call.text("--tracker") != u"quick") {
                    throw UsageError(
                        fill(Text::tr("There is no tracker “%1”. The only one is “quick”."),
                             call.text("--tracker")));
                }
                if (call.has("--from") && call.has("--to") &&
                    call.time("--to") <= call.time("--from")) {
                    throw UsageError(Text::tr("--to must lie after --from."));
                }
                Project project(call.project());
                const Labels labels = loadVideo(project, call.text("--video"));
                const Track& track = requireTrack(labels, call.text("--track"));
                const TimeRange range{call.time("--from").value_or(track.keys.value(0).time),
                                      call.time("--to").value_or(labels.duration())};
                const RetrackReport report = followTrack(
                    labels, track.id, {range, call.has("--replace-imported")}, call.progress);
                commitEdit(project, call.author, labels, report.edit);
                QJsonArray lost;
                for (const TimeRange& gap : report.result.lost) {
                    lost << QJsonObject{{"start", toSeconds(gap.start)},
                                        {"end", toSeconds(gap.end)}};
                }
                return {report.summary(),
                        {{"frames", report.result.followed},
                         {"lost", lost},
                         {"kept_imported", report.result.keptImported}}};
            }};
}

} // namespace eagle::cli
