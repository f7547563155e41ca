#pragma once

#include "core/domain/footage.h"
#include "core/domain/progress.h"

namespace eagle {

/// Lists a file's displayed frames. MP4 needs only its header for that; other containers are read
/// through, and those without a time on every frame are decoded. Throws Error for a file that is no
/// video or is cut short, and Cancelled.
VideoFile indexVideo(const QString& path, const Progress& progress = {});

/// Recognises a file's content from its size and samples of it, in a time that does not grow with
/// it. Empty if the file cannot be read.
QString fingerprintOf(const QString& path, qint64 samples = 16);

/// Whether the file, or folder of frames, at `path` is the one that has this fingerprint.
bool hasContent(const QString& path, const QString& fingerprint);

/// Whether the file is where the project expects it, with the content that it expects.
bool isAvailable(const VideoFile& file);

/// The usual endings of video files' names, in lower case and without the dot.
const QStringList& videoSuffixes();

} // namespace eagle
