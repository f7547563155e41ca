#pragma once

#include "core/domain/id.h"
#include "core/domain/time.h"

#include <QStringList>

#include <optional>

namespace eagle {

/// In rising order of how strictly the videos are held out.
enum class Split { None, Train, Validation, Test };

struct Video {
    VideoId id;
    QString name; ///< The id that people see, such as "P01_01".
    QString source;
    Split split = Split::None;
    /// As a table or a dataset's metadata states it. `Labels::duration` is the one in use.
    std::optional<Time> statedDuration;
    bool splitIsDrawn = false; ///< By a seeded draw here, and not by a dataset or a person.
    QString participant;
    QString place;
    QString task;              ///< What the wearer sets out to do. It names the recipe, if any.
    QStringList skippedSteps;  ///< Those of the task that were never done.
    QList<TimeRange> redacted; ///< Where the publisher has blanked the picture.

    bool operator==(const Video&) const = default;
};

/// What a dataset's metadata says of a video, whether or not the project has it.
struct VideoInfo {
    Time duration{};
    QString source;
    Split split = Split::None;
    QString participant;
    QString place;
    QList<TimeRange> redacted;

    bool operator==(const VideoInfo&) const = default;
};

/// Where a file that a dataset publishes under a name of its own lies in its video.
struct VideoPart {
    QString video;
    Time offset{};

    bool operator==(const VideoPart&) const = default;
};

} // namespace eagle
