#include "app/cli/verb.h"
#include "core/domain/names.h"
#include "core/media/video_index.h"

namespace eagle::cli {

Verb clipsVerb() {
    return {
        "clips", "List clips with their state, footage and pairs",
        withSelection({projectParameter}, false), [](const Call& call) -> Reply {
            const Selection selection = call.selection();
            QStringList lines;
            QJsonArray clips;
            forEachVideo(
                Project(call.project()), selection, call.progress,
                [&](const Labels& labels, const Progress&) {
                    std::vector<VideoFile> moved = labels.footage.files();
                    std::erase_if(moved, isAvailable);
                    for (const int clip : selection.clipsOf(labels)) {
                        const TimeRange range = labels.clipRange(clip);
                        const bool lost = std::ranges::any_of(moved, [&](const VideoFile& file) {
                            return file.range().overlaps(range);
                        });
                        const QString footage = lost                                      ? "moved"
                                                : labels.footage.missingIn(range).empty() ? "whole"
                                                : labels.footage.framesIn(range).empty()
                                                    ? "none"
                                                    : "partial";
                        const qint64 pairs = std::ssize(labels.pairsOf(clip));
                        clips << QJsonObject{{"video", labels.video.name},
                                             {"clip", clip},
                                             {"start", toSeconds(range.start)},
                                             {"end", toSeconds(range.end)},
                                             {"state", nameOf(labels.state(clip))},
                                             {"footage", footage},
                                             {"qa", pairs}};
                        lines << fill(Text::tr("%1:%2\t%3 to %4\t%5\tfootage: %6\tpairs: %7"),
                                      labels.video.name, clip, clockText(range.start),
                                      clockText(range.end), nameOf(labels.state(clip)), footage,
                                      pairs);
                    }
                });
            return {lines.empty() ? Text::tr("No clips.") : lines.join('\n'), {{"clips", clips}}};
        }};
}

} // namespace eagle::cli
