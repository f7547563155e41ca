#pragma once

// How every change reaches the store.

#include "core/store/step.h"

namespace eagle {

/// A named change to one video's labels. `change` is a function of the labels alone, because it is
/// run again on newer ones if somebody else wrote first. It throws Error to refuse.
struct Edit {
    QString name;
    std::function<void(Labels&)> change;

    Labels appliedTo(Labels labels) const;
};

/// Commits `edit` as one step, on the disk when this returns, and gives the labels as stored.
Labels commitEdit(Project& project, const Author& author, Labels before, const Edit& edit);

/// Applies `change` to a video as part of a larger step. The video need not exist yet.
void changeVideo(Step& step, VideoId video, const std::function<void(Labels&)>& change);

/// The same from labels at hand, which are read again only if they are behind. Gives them as
/// stored.
Labels changeVideo(Step& step, Labels before, const std::function<void(Labels&)>& change);

/// Throws Error, naming it, if the project has no such video.
Labels loadVideo(const Project& project, const QString& name);

/// Brings the store's cache of doubts up to date, video by video while `goOn`, which is given the
/// share that is done, allows. Returns how many videos are left.
std::size_t refreshDoubts(Project& project, const std::function<bool(double done)>& goOn = {});

} // namespace eagle
