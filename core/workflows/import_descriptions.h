#pragma once

// What an import's files say apart from any one video: metadata, the places of published clips, and
// recipes. They may come before or after the videos that they concern.

#include "core/formats/label_file.h"
#include "core/store/descriptions.h"

#include <QSet>

namespace eagle {

struct DescriptionNews {
    Descriptions all;     ///< The project's, with the changes.
    Descriptions changed; ///< What is to be written.
    QSet<QString> newLengths;

    DescriptionNews() = default;
    DescriptionNews(const Project& project, const std::vector<LabelFile>& files);

    /// Nothing if no metadata speaks of the video.
    std::optional<VideoInfo> infoOf(const QString& video) const;
    /// Whether the changes bear on a video that the project has.
    bool concerns(const Video& video) const;
    /// Where a video file belongs by its dataset's names. Nothing if it is of no known dataset.
    std::optional<VideoPart> publishedPlaceOf(const QString& path) const;
};

} // namespace eagle
