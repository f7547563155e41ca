#pragma once

// The pictures that a model is shown of a clip.

#include "core/domain/clip.h"
#include "core/domain/footage.h"
#include "core/domain/progress.h"
#include "core/platform/shared_memory.h"
#include "model/protocol/messages.h"

#include <QImage>

namespace eagle {

/// An upright RGB32 frame as the model takes it.
QImage fittedFor(const protocol::FrameRule& rule, const QImage& frame);

/// A stretch of footage, and when it is sampled.
struct ClipFootage {
    Footage footage;
    TimeRange range;
    ClipRules rules;

    /// Why no model can be shown it, or nothing. It does not look at the disk.
    QString obstacle() const;
    /// Of the frames that are sampled: their files' content and their numbers there.
    std::int64_t digest() const;
    /// All but the pixels. Empty for a rule that takes no pictures.
    protocol::Frames outline(const protocol::FrameRule& rule) const;
};

/// Copies share the pixels.
struct ModelFrames {
    protocol::Frames message;
    QList<QImage> pictures;
    std::shared_ptr<SharedMemory> memory;
};

/// The frames that the filmstrip shows. Throws Error if there is an obstacle, or a file is missing
/// or damaged. Any thread.
ModelFrames readModelFrames(const ClipFootage& clip, const protocol::FrameRule& rule,
                            const Progress& progress);

} // namespace eagle
