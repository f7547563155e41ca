#include "core/media/container.h"

#include "core/domain/error.h"

#include <QFileInfo>

#include <span>

namespace eagle {

Container::Container(const QString& path) : file_(path) {
    silenceFfmpeg();
    if (!QFileInfo(path).isFile() || !file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        throw Error(Text::tr("The file is not there, or cannot be read."), {path});
    }
    size_ = file_.size();
    constexpr int bufferSize = 1 << 15;
    io_ = avio_alloc_context(static_cast<std::uint8_t*>(av_malloc(bufferSize)), bufferSize, 0, this,
                             readBytes, nullptr, seekBytes);
    format_ = avformat_alloc_context();
    format_->pb = io_;
    format_->format_whitelist = av_strdup("mov,matroska,avi,mpegts,mpeg,mpegvideo,m4v,flv,asf,ogg,"
                                          "mxf,nut,dv,ivf,h264,hevc,yuv4mpegpipe");
    format_->protocol_whitelist = av_strdup("none");
    int result = avformat_open_input(&format_, nullptr, nullptr, nullptr);
    // These two describe their streams in the header, which saves decoding frames to find out.
    if (result >= 0 && !isMp4() && !QByteArrayView(format_->iformat->name).startsWith("matroska")) {
        result = avformat_find_stream_info(format_, nullptr);
    }
    if (result >= 0) {
        for (AVStream* stream : std::span(format_->streams, format_->nb_streams)) {
            const auto area = [](const AVStream* s) {
                return std::int64_t{s->codecpar->width} * s->codecpar->height;
            };
            if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
                !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC) &&
                (!video_ || area(stream) > area(video_))) {
                video_ = stream;
            }
        }
    }
    if (!video_) {
        close();
        throw Error(
            Text::tr("No video can be read from it: it is cut short, damaged or not a video."),
            {path}, Text::tr("If it should be one, copy or download it again."));
    }
}

Container::~Container() {
    close();
}

void Container::close() {
    avformat_close_input(&format_);
    av_freep(static_cast<void*>(&io_->buffer));
    avio_context_free(&io_);
}

bool Container::isMp4() const {
    return QByteArrayView(format_->iformat->name).startsWith("mov");
}

bool Container::seeksByByte() const {
    const int flags = format_->iformat->flags;
    return (flags & (AVFMT_TS_DISCONT | AVFMT_NOTIMESTAMPS)) && !(flags & AVFMT_NO_BYTE_SEEK);
}

void Container::readOnly(const AVStream& stream) {
    for (AVStream* other : std::span(format_->streams, format_->nb_streams)) {
        other->discard = other == &stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
}

bool Container::read(AVPacket& packet) {
    av_packet_unref(&packet);
    return av_read_frame(format_, &packet) >= 0;
}

void Container::skipContent() {
    readOnly(*video_);
    format_->flags |= AVFMT_FLAG_NOPARSE;
    io_->direct = 1;
    nextSkipped_ = 0;
}

int Container::readBytes(void* opaque, std::uint8_t* buffer, int size) {
    auto& self = *static_cast<Container*>(opaque);
    // Only a read of exactly the next sample is skipped; fragment headers are still read.
    const AVIndexEntry* sample =
        self.nextSkipped_ < 0 ? nullptr : avformat_index_get_entry(self.video_, self.nextSkipped_);
    if (sample && sample->pos == self.position_) {
        ++self.nextSkipped_;
        if (sample->size == size && sample->pos + size <= self.size_) {
            self.position_ += size;
            return size;
        }
    }
    const qint64 got = self.file_.seek(self.position_)
                           ? self.file_.read(reinterpret_cast<char*>(buffer), size)
                           : -1;
    if (got <= 0) {
        return got == 0 ? AVERROR_EOF : AVERROR(EIO);
    }
    self.position_ += got;
    return static_cast<int>(got);
}

std::int64_t Container::seekBytes(void* opaque, std::int64_t offset, int whence) {
    auto& self = *static_cast<Container*>(opaque);
    if (whence == AVSEEK_SIZE) {
        return self.fileSize();
    }
    // AVIOContext turns relative seeks into absolute ones.
    self.position_ = whence == SEEK_END ? self.size_ + offset : offset;
    return self.position_;
}

} // namespace eagle
