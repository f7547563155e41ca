#pragma once

#include "core/domain/time.h"

#include <QByteArray>
#include <QSize>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace eagle {

/// When each displayed frame of one file starts, counted from its first. Immutable, and cheap to
/// copy and to share between threads.
class FrameTimes {
public:
    FrameTimes() = default;
    /// `starts` rises strictly from 0, and `end` is when the last frame stops being shown.
    /// Throws Error otherwise.
    FrameTimes(std::vector<Time> starts, Time end);

    int count() const { return static_cast<int>(starts().size()); }
    Time duration() const { return end_; }
    std::span<const Time> starts() const;
    Time start(FrameNumber frame) const { return starts()[frame.value]; }
    /// The frame whose start is nearest; of two equally near, the earlier.
    FrameNumber nearest(Time time) const;

private:
    std::shared_ptr<const std::vector<Time>> starts_;
    Time end_{};
};

/// One file of a video: a whole recording, a chapter or an excerpt.
struct VideoFile {
    QString path;        ///< Absolute. The project stores it relative to itself.
    QString fingerprint; ///< Recognises the content under any name.
    Time offset{};       ///< Where its first frame lies in the labelled video.
    QSize size;          ///< The upright picture, in square pixels.
    FrameTimes frames;
    QByteArray seekTable; ///< What the decoder needs to reach a frame. Only core/media reads it.

    TimeRange range() const { return {offset, offset + frames.duration()}; }
};

/// A video's files, and the one rule that ties times to frames: a time means the frame whose start
/// is nearest. Frame numbers count through the files in order. There may be no files at all, or
/// holes between them.
class Footage {
public:
    struct Source {
        const VideoFile& file;
        FrameNumber frame; ///< Counted within that file.
    };

    Footage() = default;
    /// Throws Error if two files overlap by a frame or more.
    explicit Footage(std::vector<VideoFile> files);

    const std::vector<VideoFile>& files() const { return files_; }
    /// The same content, at the same places on the disk and in the video.
    bool sameFilesAs(const Footage& other) const;
    bool empty() const { return files_.empty(); }
    int frameCount() const { return firstFrames_.back(); }
    Time end() const { return empty() ? Time{} : files_.back().range().end; }

    /// Nothing where there is no footage.
    std::optional<FrameNumber> frameAt(Time time) const;
    /// `frame` must exist.
    Time timeOf(FrameNumber frame) const;
    Source sourceOf(FrameNumber frame) const;
    /// The start of the frame that `time` means, or `time` itself where there is no footage.
    Time snap(Time time) const;
    /// The time `frames` frames on. Where there is no footage, a frame counts as 1/30 s.
    Time step(Time time, int frames) const;
    /// From the frame at the range's start up to, but without, the frame at its end.
    FrameRange framesIn(TimeRange range) const;
    /// Whether `range` has frames, and no part of it is missing.
    bool covers(TimeRange range) const {
        return missingIn(range).empty() && !framesIn(range).empty();
    }
    /// The parts of `range` that have no footage.
    std::vector<TimeRange> missingIn(TimeRange range) const;

private:
    FrameNumber firstFrom(Time time) const;

    std::vector<VideoFile> files_;
    std::vector<int> firstFrames_{0}; ///< One for each file, then the total.
};

} // namespace eagle
