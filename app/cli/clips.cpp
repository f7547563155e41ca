#include "app/cli/verb.h"
#include "core/domain/names.h"
#include "core/media/video_index.h"
#include "core/workflows/editing.h"
#include "core/workflows/figures.h"

namespace eagle::cli {
namespace {

ClipQuery clipQueryOf(const Call& call) {
    ClipQuery query{.fullOnly = call.has("--full")};
    if (const QStringList words(lackNames.begin(), lackNames.end()); call.has("--lacking")) {
        query.lacking = static_cast<Lack>(words.indexOf(call.oneOf("--lacking", words)));
    }
    if (call.has("--action")) {
        query.action = call.text("--action");
    }
    if (call.has("--object")) {
        query.object = call.text("--object");
    }
    if (const QStringList words(standingNames.begin(), standingNames.end()); call.has("--with")) {
        query.standing = static_cast<Standing>(words.indexOf(call.oneOf("--with", words)));
    }
    if (call.has("--type")) {
        query.type = typeName(call.text("--type"));
        query.standing = query.standing.value_or(Standing::Any);
    }
    return query;
}

void listClip(const Labels& labels, int clip, const std::vector<VideoFile>& moved,
              QStringList& lines, QJsonArray& clips) {
    const TimeRange range = labels.clipRange(clip);
    const bool lost = std::ranges::any_of(
        moved, [&](const VideoFile& file) { return file.range().overlaps(range); });
    const QString footage = lost                                      ? "moved"
                            : labels.footage.missingIn(range).empty() ? "whole"
                            : labels.footage.framesIn(range).empty()  ? "none"
                                                                      : "partial";
    const qint64 pairs = std::ssize(labels.pairsOf(clip));
    clips << QJsonObject{{"video", labels.video.name},
                         {"clip", clip},
                         {"start", toSeconds(range.start)},
                         {"end", toSeconds(range.end)},
                         {"state", nameOf(labels.state(clip))},
                         {"footage", footage},
                         {"qa", pairs},
                         {"redacted", labels.isRedacted(clip)},
                         {"sampled", labels.sampled.contains(clip)}};
    lines << fill(Text::tr("%1:%2\t%3 to %4\t%5\tfootage: %6\tpairs: %7"), labels.video.name, clip,
                  clockText(range.start), clockText(range.end), nameOf(labels.state(clip)), footage,
                  pairs);
}

Reply runClips(const Call& call) {
    const Selection selection = call.selection();
    const ClipQuery query = clipQueryOf(call);
    Project project(call.project());
    if (query.standing == Standing::Stale || query.standing == Standing::Failing) {
        refreshDoubts(project, [&](double done) {
            call.progress.report(done, 1);
            return true;
        });
    }
    const bool narrowed = query != ClipQuery();
    const ClipSet matching =
        narrowed ? clipsMatching(takeCensus(project, call.progress), query) : ClipSet();
    const std::vector<VideoEntry> videos = selection.videosOf(project);
    QStringList lines;
    QJsonArray clips;
    for (double done = 0; const VideoEntry& entry : videos) {
        call.progress.report(done++, double(videos.size()));
        const auto found = matching.find(entry.video.id);
        if (narrowed && found == matching.end()) {
            continue;
        }
        const Labels labels = loadLabels(project, entry.video.id);
        std::vector<VideoFile> moved = labels.footage.files();
        std::erase_if(moved, isAvailable);
        for (const int clip : selection.clipsOf(labels)) {
            if (!narrowed || std::ranges::binary_search(found->second, clip)) {
                listClip(labels, clip, moved, lines, clips);
            }
        }
    }
    return {lines.empty() ? Text::tr("No clips.") : lines.join('\n'), {{"clips", clips}}};
}

} // namespace

Verb clipsVerb() {
    return {"clips", "List clips with their state, footage and pairs",
            withSelection(
                {projectParameter,
                 {"--full", Parameter::Flag, "", "Leave out the short clips"},
                 {"--lacking", Parameter::Optional, "WHAT",
                  "Only clips that lack footage, actions, tracks, pairs or a split"},
                 {"--action", Parameter::Optional, "WORDS", "Only clips with an action so worded"},
                 {"--object", Parameter::Optional, "LABEL", "Only clips with such a track in view"},
                 {"--with", Parameter::Optional, "PAIRS",
                  "Only clips with such pairs: qa (any), pending, accepted, bulk, rejected, stale "
                  "or failing"},
                 {"--type", Parameter::Optional, "TYPE", "Only clips with pairs of this type"}},
                false),
            runClips};
}

} // namespace eagle::cli
