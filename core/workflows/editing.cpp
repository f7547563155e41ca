#include "core/workflows/editing.h"

#include "core/domain/error.h"
#include "core/instruct/doubt.h"
#include "core/store/overview.h"

namespace eagle {
namespace {

Labels writeUntilCurrent(Step& step, VideoId video, Labels before, const Edit& edit) {
    while (true) {
        if (Labels after = edit.appliedTo(before); step.write(before, after)) {
            return after;
        }
        before = loadLabels(step.project(), video);
    }
}

} // namespace

Labels Edit::appliedTo(Labels labels) const {
    change(labels);
    labels.sort();
    return labels;
}

Labels commitEdit(Project& project, const Author& author, Labels before, const Edit& edit) {
    Step step(project, edit.name, author, Step::Size::Edit);
    const VideoId video = before.video.id;
    return writeUntilCurrent(
        step, video, std::move(before),
        {edit.name, [&](Labels& labels) {
             if (!labels.video.id) {
                 throw Error(
                     Text::tr("The video has been removed from the project in the meantime."));
             }
             edit.change(labels);
         }});
}

void changeVideo(Step& step, VideoId video, const std::function<void(Labels&)>& change) {
    writeUntilCurrent(step, video, loadLabels(step.project(), video), {{}, change});
}

Labels changeVideo(Step& step, Labels before, const std::function<void(Labels&)>& change) {
    const VideoId video = before.video.id;
    return writeUntilCurrent(step, video, std::move(before), {{}, change});
}

Labels loadVideo(const Project& project, const QString& name) {
    Labels labels = loadLabels(project, VideoId::of(name));
    if (!labels.video.id) {
        throw Error(fill(Text::tr("There is no video “%1” in the project."), name), {},
                    Text::tr("“eagle clips” lists them."));
    }
    return labels;
}

std::size_t refreshDoubts(Project& project, const std::function<bool(double)>& goOn) {
    const std::vector<VideoId> unchecked =
        project.locks() ? uncheckedVideos(project) : std::vector<VideoId>();
    std::size_t done = 0;
    for (; done < unchecked.size() && (!goOn || goOn(double(done) / double(unchecked.size())));
         ++done) {
        const Labels labels = loadLabels(project, unchecked[done]);
        cacheDoubts(project, labels, doubtsOf(labels));
    }
    return unchecked.size() - done;
}

} // namespace eagle
