#include "app/cli/verb.h"
#include "core/workflows/review_edits.h"
#include "core/workflows/track_edits.h"

namespace eagle::cli {

namespace {

Edit chosenEdit(const Call& call, const Labels& labels) {
    const QString operation = call.text("OPERATION");
    const auto need = [&](const char* option) {
        if (!call.has(option)) {
            throw UsageError(fill(Text::tr("“%1” needs %2."), operation, QString(option)));
        }
        return option;
    };
    const auto track = [&](const char* option = "--track") {
        return requireTrack(labels, call.text(need(option)));
    };
    const auto time = [&](const char* option) { return *call.time(need(option)); };
    const auto range = [&] { return TimeRange{time("--from"), time("--to")}; };
    const auto action = [&] {
        const auto found =
            std::ranges::find(labels.actions, call.text(need("--action")), &Action::name);
        if (found == labels.actions.end()) {
            throw Error(fill(Text::tr("“%1” has no action “%2”."), labels.video.name,
                             call.text("--action")));
        }
        return *found;
    };
    const auto pair = [&] {
        const auto named = std::ranges::find(labels.pairs, call.text(need("--id")), &Pair::name);
        if (named == labels.pairs.end()) {
            throw Error(
                fill(Text::tr("“%1” has no pair “%2”."), labels.video.name, call.text("--id")));
        }
        return *named;
    };
    const std::map<QString, std::function<Edit()>> operations{
        {"rename", [&] { return edits::renameTrack(track(), call.text(need("--label"))); }},
        {"lock", [&] { return edits::lockTrack(track(), true); }},
        {"unlock", [&] { return edits::lockTrack(track(), false); }},
        {"hide", [&] { return edits::hideTrack(track(), true); }},
        {"unhide", [&] { return edits::hideTrack(track(), false); }},
        {"split", [&] { return edits::splitTrack(track(), time("--at"), TrackId::random()); }},
        {"merge", [&] { return edits::mergeTracks(track(), track("--with")); }},
        {"swap", [&] { return edits::swapTracks(track(), track("--with"), time("--at")); }},
        {"interpolate", [&] { return edits::interpolateRange(track(), range()); }},
        {"delete-range", [&] { return edits::deleteRange(track(), range()); }},
        {"delete-key", [&] { return edits::removeKey(track(), time("--at")); }},
        {"delete-track", [&] { return edits::deleteTrack(track()); }},
        {"delete-action", [&] { return edits::deleteAction(action()); }},
        {"delete-pair", [&] { return edits::deletePair(pair()); }},
        {"rewrite-pair", [&] { return edits::rewritePair(pair()); }}};
    if (!operations.contains(operation)) {
        throw UsageError(
            fill(Text::tr("There is no operation “%1”. Add --help to see them."), operation));
    }
    return operations.at(operation)();
}

} // namespace

Verb editVerb() {
    return {"edit",
            "Correct a track, or delete a label; to add or reword one, import a table",
            {projectParameter,
             {"OPERATION", Parameter::Required, "",
              "rename, lock, unlock, hide, unhide, split, merge, swap, interpolate, delete-range, "
              "delete-key, delete-track, delete-action, delete-pair or rewrite-pair"},
             {"--video", Parameter::Required, "ID", "The video"},
             {"--track", Parameter::Optional, "ID", "The track"},
             {"--with", Parameter::Optional, "ID", "The other track, for merge and swap"},
             {"--label", Parameter::Optional, "TEXT", "For rename"},
             {"--at", Parameter::Optional, "S", "For split, swap and delete-key"},
             {"--from", Parameter::Optional, "S", "For interpolate and delete-range"},
             {"--to", Parameter::Optional, "S", "For interpolate and delete-range"},
             {"--action", Parameter::Optional, "ID", "For delete-action"},
             {"--id", Parameter::Optional, "ID", "For delete-pair and rewrite-pair"}},
            [](const Call& call) -> Reply {
                Project project(call.project());
                const Labels labels = loadVideo(project, call.text("--video"));
                const Edit edit = chosenEdit(call, labels);
                commitEdit(project, call.author, labels, edit);
                return {fill(Text::tr("Done: %1"), edit.name), {{"step", edit.name}}};
            }};
}

} // namespace eagle::cli
