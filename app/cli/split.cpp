#include "core/workflows/split.h"
#include "app/cli/verb.h"
#include "core/domain/names.h"

#include <cmath>

namespace eagle::cli {
namespace {

Parameters withVideoSelection(const Parameters& own) {
    Parameters parameters = withSelection(own, false);
    std::erase_if(parameters, [](const Parameter& parameter) {
        return QStringList{"--clip", "--sampled"}.contains(parameter.name);
    });
    return parameters;
}

/// From "7:3" or "0.7".
int trainPerMille(const QString& ratio) {
    bool trainRead = false;
    bool restRead = true;
    const double train = ratio.section(':', 0, 0).toDouble(&trainRead);
    const double rest = ratio.contains(':') ? ratio.section(':', 1).toDouble(&restRead) : 1 - train;
    const double share = train / (train + rest);
    if (!trainRead || !restRead || train < 0 || rest < 0 || !std::isfinite(share)) {
        throw UsageError(fill(Text::tr("“%1” is no ratio of train to validation."), ratio),
                         {"--ratio"}, Text::tr("Write it like 7:3 or 0.7."));
    }
    return int(std::lround(share * 1000));
}

Reply runSplit(const Call& call) {
    SplitRules rules{.seed = call.count("--seed").value_or(0),
                     .holdOut = !call.has("--no-hold-out"),
                     .place = call.text("--hold-out").simplified(),
                     .redraw = call.has("--redraw")};
    if (const QStringList words{"both", "place", "participant", "video"}; call.has("--by")) {
        rules.by = static_cast<Grouping>(words.indexOf(call.oneOf("--by", words)));
    }
    if (call.has("--ratio")) {
        rules.trainPerMille = trainPerMille(call.text("--ratio"));
    }
    if (call.has("--hold-out") && !rules.holdOut) {
        throw UsageError(Text::tr("Give --hold-out or --no-hold-out, not both."));
    }
    const Selection selection = call.selection();
    Project project(call.project());
    const SplitReport report = drawSplits(project, call.author, selection, rules, call.progress);
    return {report.summary,
            {{"changed", qint64(report.changed)}, {"left", qint64(report.left)}},
            report.warnings};
}

Reply runAssign(const Call& call) {
    const auto given = [&](const char* name) {
        return call.has(name) ? std::optional(call.text(name)) : std::nullopt;
    };
    Assignment assignment{.participant = given("--participant"), .place = given("--place")};
    if (call.has("--to")) {
        assignment.split =
            Call::word(call.text("--to"), parseSplit, "train, validation, test, none");
    } else if (!assignment.participant && !assignment.place) {
        throw UsageError(Text::tr("Give --to, --participant or --place."));
    }
    const Selection selection = call.selection();
    Project project(call.project());
    const SplitReport report =
        assignVideos(project, call.author, selection, assignment, call.progress);
    return {report.summary, {{"changed", qint64(report.changed)}}, report.warnings};
}

} // namespace

Verb splitVerb() {
    return {"split", "Draw a split for the videos that have none",
            withVideoSelection(
                {projectParameter,
                 {"--by", Parameter::Optional, "GROUP",
                  "Keep together: participant, place, both or video. By default the most that "
                  "each source allows"},
                 {"--seed", Parameter::Optional, "N", "0 by default"},
                 {"--ratio", Parameter::Optional, "A:B", "Train to validation by length (7:3)"},
                 {"--hold-out", Parameter::Optional, "PLACE",
                  "The place that becomes the test split. By default the seed chooses"},
                 {"--no-hold-out", Parameter::Flag, "", "Hold no place out"},
                 {"--redraw", Parameter::Flag, "", "Also draw the drawn splits again"}}),
            runSplit};
}

Verb assignVerb() {
    return {"assign", "Set the selected videos' split, participant or place by hand",
            withVideoSelection(
                {projectParameter,
                 {"--to", Parameter::Optional, "SPLIT", "train, validation, test or none"},
                 {"--participant", Parameter::Optional, "NAME", "Who wears the camera"},
                 {"--place", Parameter::Optional, "NAME", "The kitchen or lab"}}),
            runAssign};
}

} // namespace eagle::cli
