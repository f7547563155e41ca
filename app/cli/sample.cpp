#include "core/workflows/sample.h"
#include "app/cli/verb.h"

namespace eagle::cli {
namespace {

Reply runSample(const Call& call) {
    SampleRequest request{.seed = call.count("--seed").value_or(0), .clear = call.has("--clear")};
    std::optional<int> forEach;
    for (const QString& quota : call.list("--quota")) {
        bool isNumber = false;
        const int clips = quota.section('=', -1).toInt(&isNumber);
        if (!isNumber || clips < 0) {
            throw UsageError(fill(Text::tr("“%1” is no quota."), quota), {"--quota"},
                             Text::tr("Write SOURCE=N, or N for each source."));
        }
        if (quota.contains('=')) {
            request.quotas[quota.section('=', 0, -2).toCaseFolded()] = clips;
        } else {
            forEach = clips;
        }
    }
    if (!call.has("--quota") && !request.clear) {
        throw UsageError(Text::tr("Give --quota or --clear."));
    }
    Project project(call.project());
    if (forEach) {
        for (const VideoEntry& entry : listVideos(project)) {
            request.quotas.try_emplace(entry.video.source.toCaseFolded(), *forEach);
        }
    }
    const SampleReport report = sampleClips(project, call.author, request, call.progress);
    QJsonArray sources;
    for (const SampleReport::Source& source : report.sources) {
        sources << QJsonObject{{"source", source.name},
                               {"quota", source.quota},
                               {"eligible", source.eligible},
                               {"sampled", source.sampled},
                               {"kept", source.kept}};
    }
    return {report.summary(),
            {{"sampled", qint64(report.total)}, {"sources", sources}},
            report.shortfalls()};
}

} // namespace

Verb sampleVerb() {
    return {"sample",
            "Draw a sample of clips, which --sampled then selects",
            {projectParameter,
             {"--quota", Parameter::Several, "SOURCE=N",
              "How many clips of this source. N alone is for each other source"},
             {"--seed", Parameter::Optional, "N", "0 by default"},
             {"--clear", Parameter::Flag, "", "Empty the sample first"}},
            runSample};
}

} // namespace eagle::cli
