#pragma once

#include "core/domain/footage.h"
#include "core/domain/progress.h"
#include "core/media/picture.h"

namespace eagle {

class FootageReader;

/// Writes H.264 in MP4, without sound. A file that is not finished is deleted.
class VideoWriter {
public:
    /// Pictures have even sides, and all the size and colours of the first.
    VideoWriter(const QString& path, double nominalRate);
    ~VideoWriter();

    /// Shows `picture` during `shown`. The first starts at 0.
    void add(const Picture& picture, TimeRange shown);
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Writes exactly `frames`, with their own timing, upright, with square pixels and at most
/// `maxHeight` high. Nothing outside them gets into the file.
void cutClip(FootageReader& reader, FrameRange frames, int maxHeight, const QString& path,
             const Progress& progress);

} // namespace eagle
