#pragma once

// Where a model's pairs came from.

#include "core/store/replies.h"
#include "core/workflows/selection.h"

namespace eagle {

struct Exchange {
    QString video;
    QString prompt; ///< Its text.
    StoredReply reply;

    QString headline() const;
    /// With the request and the raw reply.
    QString text() const;
};

/// Those that the selected pairs came from, each once.
std::vector<Exchange> exchangesOf(const Project& project, const Selection& selection,
                                  const Progress& progress = {});
/// The last one of each selected clip, where it failed.
std::vector<Exchange> failedExchanges(const Project& project, const Selection& selection,
                                      const Progress& progress = {});

} // namespace eagle
