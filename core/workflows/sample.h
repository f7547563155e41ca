#pragma once

// The project's sample of clips, which `Selection::sampled` selects.

#include "core/domain/error.h"
#include "core/store/census.h"
#include "core/store/step.h"

#include <map>

namespace eagle {

struct SampleRequest {
    std::map<QString, int> quotas; ///< Clips, by source. Other sources keep their sample.
    int seed = 0;
    bool clear = false; ///< Empties the whole sample first.
};

struct SampleReport {
    struct Source {
        QString name;
        int quota = 0;
        int eligible = 0;
        int sampled = 0;
        int kept = 0; ///< Of the sampled, those that were in the sample before.
    };

    std::vector<Source> sources;
    std::int64_t total = 0; ///< In the whole sample.

    QString summary() const;
    /// One for each quota that could not be met.
    std::vector<Notice> shortfalls() const;
};

/// Whether a clip is usable, and has an action, a track or a pair.
bool canBeSampled(const VideoCensus::Clip& clip);

/// Fills or trims each quota, as one step: in proportion across the splits and, within each, a clip
/// of every video before a second of any. Clips that were drawn before stay as far as the quota
/// allows. Throws Error for a source that the project lacks.
SampleReport sampleClips(Project& project, const Author& author, const SampleRequest& request,
                         const Progress& progress = {});

} // namespace eagle
