#pragma once

#include "core/media/ffmpeg.h"

#include <QFile>

namespace eagle {

/// An open video file that gives packets. Internal to core/media. It reads that one local file and
/// nothing else: playlists, URLs and references to other files are refused.
class Container {
public:
    /// Throws Error if it is no video.
    explicit Container(const QString& path);
    ~Container();
    Q_DISABLE_COPY_MOVE(Container)

    AVFormatContext& format() const { return *format_; }
    AVStream& video() const { return *video_; }
    std::int64_t fileSize() const { return size_; }
    bool isMp4() const;
    /// Broadcast-style streams have no index and unreliable clocks, so they are sought by byte.
    bool seeksByByte() const;

    void readOnly(const AVStream& stream);
    /// False at the end, or where the file cannot be read any further.
    bool read(AVPacket& packet);
    /// For MP4: from here on, video packets come with their times and places but without content.
    /// An hour of 1080p is 11 GB, and FFmpeg has no other way to give just the times.
    void skipContent();

private:
    static int readBytes(void* opaque, std::uint8_t* buffer, int size);
    static std::int64_t seekBytes(void* opaque, std::int64_t offset, int whence);
    void close();

    QFile file_;
    std::int64_t size_ = 0;
    std::int64_t position_ = 0;
    int nextSkipped_ = -1;
    AVIOContext* io_ = nullptr;
    AVFormatContext* format_ = nullptr;
    AVStream* video_ = nullptr;
};

} // namespace eagle
