#pragma once

// Getting a model from the Hugging Face hub, or the mirror that HF_ENDPOINT names, into its cache.

#include "core/domain/progress.h"
#include "core/services/hub_cache.h"

namespace eagle {

struct HubFile {
    QString name;
    QString etag; ///< A SHA-256 of the content, or git's SHA-1 of it.
    std::int64_t size = 0;
};

struct Download {
    HubName name;
    QString commit;
    std::vector<HubFile> weights;

    QString snapshot() const { return name.folder().filePath("snapshots/" + commit); }
    std::int64_t size() const;
    /// Less what the cache holds, also of files that were cut off.
    std::int64_t bytesToGet() const;
};

/// Gets the configuration and the tokenizer, which are a few MB, and asks how large the weights
/// are. Files are asked for by name, because a mirror may not list them.
Download planDownload(const HubName& name, const Progress& progress);

/// Goes on where an earlier attempt stopped. A file enters the cache only with the right checksum.
void downloadWeights(const Download& download, const Progress& progress);

} // namespace eagle
