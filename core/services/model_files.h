#pragma once

// Finding a model's files on this machine. Nothing here uses the network.

#include "core/services/hub_cache.h"
#include "model/protocol/messages.h"

namespace eagle {

constexpr const char* defaultModel = "HuggingFaceTB/SmolVLM2-500M-Video-Instruct";

/// An EAGLE checkpoint: a folder with eagle.json, which names a base, and eagle.safetensors, which
/// holds the projector and the adapters.
struct Checkpoint {
    static constexpr const char* tensorsFile = "eagle.safetensors";

    QString base; ///< A hub name with its commit, or a folder.
    protocol::Layout layout;
    int adapterWidth = 0;
    std::int64_t steps = 0; ///< Of training.

    /// Nothing if the folder has no eagle.json. Throws Error if that cannot be read.
    static std::optional<Checkpoint> in(const QDir& folder);
    /// Writes eagle.json. A base that is a folder is named by its path from `folder`.
    void write(const QDir& folder) const;
};

struct ModelFiles {
    QString given; ///< The hub name, or the folder's absolute path.
    QString name;  ///< What its answers are stored under: the hub name, or the folder's.
    std::optional<Checkpoint> checkpoint;
    std::optional<HubName> hub; ///< Of the base, unless that is a folder of the user's.
    QString base;               ///< The base's folder. Empty while it has to be downloaded.

    /// A folder wins over a hub name of the same spelling. Throws Error if it is neither.
    static ModelFiles find(const QString& model);

    /// What it is, in words that never pass a base off as a trained EAGLE.
    QString kind() const;
    QString baseName() const;
    /// Of the weights on the disk.
    std::int64_t bytes() const;
    /// Changes when the weights or the configuration do.
    QString fingerprint() const;
};

} // namespace eagle
