#pragma once

#include "core/domain/id.h"
#include "core/domain/time.h"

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

    bool operator==(const Video&) const = default;
};

} // namespace eagle
