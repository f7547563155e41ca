#pragma once

// Choosing, getting and creating models.

#include "core/services/engine.h"
#include "core/services/hub.h"
#include "core/services/model_files.h"

#include <QJsonObject>

namespace eagle {

struct ModelChoice {
    QString model = defaultModel; ///< A hub name or a folder.
    std::optional<bool> pooled;
    int tokensPerFrame = 0; ///< 0 for the model's own.
    QString precision = "auto";
    QString device = "auto";

    /// Throws Error if it contradicts an EAGLE checkpoint, whose layout is fixed.
    protocol::Open opening(const ModelFiles& files) const;
    /// The options of `eagle` that give this model in this layout.
    QStringList arguments() const;
    bool operator==(const ModelChoice&) const = default;
};

/// Has the engine check a model, and gives what it found.
protocol::Opened openModel(Engine& engine, const protocol::Open& opening, const Progress& progress);

/// Fills in `files.base`, downloading it if need be. First the engine checks, as `opening` asks,
/// that it can run the model, and `progress` is told the size.
void ensureDownloaded(Engine& engine, ModelFiles& files, protocol::Open opening,
                      const Progress& progress);

/// What is still to be downloaded for a model. Nothing if it is all here.
std::optional<Download> sizeUpModel(const QString& model, const Progress& progress);

/// Downloads it if need be, checks its tensors, and puts it on the user's list.
ModelFiles getModel(const QString& model, const Progress& progress);

constexpr int usualAdapterWidth = 64;
/// Writes an untrained EAGLE checkpoint on the chosen base into a new folder, and lists it.
ModelFiles createCheckpoint(const QString& folder, const ModelChoice& base, int adapterWidth,
                            const Progress& progress);

} // namespace eagle
