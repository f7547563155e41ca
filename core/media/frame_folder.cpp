#include "core/media/frame_folder.h"

#include "core/media/picture_file.h"

#include <QCryptographicHash>
#include <QFile>
#include <QLocale>

namespace eagle {
namespace {

constexpr int sampledPictures = 8;

FrameNumber sampledFrame(int sample, int count) {
    return {static_cast<int>(qint64{count - 1} * sample / (sampledPictures - 1))};
}

/// The first size that two pictures share, so that an odd first one is the one to be reported.
QSize usualPictureSize(const FrameFolder& folder) {
    QList<QSize> sizes;
    for (int sample = 0; sample < sampledPictures; ++sample) {
        if (const auto picture =
                decodePictureFile(folder.pathOf(sampledFrame(sample, folder.series.count)))) {
            const QSize size(picture->width, picture->height);
            if (sizes.contains(size)) {
                return size;
            }
            sizes << size;
        }
    }
    if (sizes.empty()) {
        throw Error(Text::tr("This picture cannot be decoded, nor can others in its folder."),
                    {folder.pathOf({0})}, Text::tr("Unpack or copy the folder again."));
    }
    return sizes.front();
}

} // namespace

RateNeeded::RateNeeded(const QStringList& all)
    : Error(Text::tr("It holds numbered frames, but nothing says how many make a second."),
            {all.front()}, Text::tr("Give the frame rate, as in --fps 30.")),
      folders(all) {}

Time FrameFolder::start() const {
    const double seconds = isExcerpt() ? double(series.first - 1) / *rate : 0;
    if (seconds + series.count / *rate > toSeconds(longestVideo)) {
        throw Error(fill(Text::tr("By its number, %1 lies more than 100 hours into the video."),
                         series.nameOf(series.count - 1)),
                    {path}, Text::tr("Give the offset at which the folder starts."));
    }
    return fromSeconds(seconds);
}

QString FrameFolder::fingerprint() const {
    if (QFile::exists(pathOf({-1})) || QFile::exists(pathOf({series.count}))) {
        return {};
    }
    QCryptographicHash hash(QCryptographicHash::Sha1);
    for (int sample = 0; sample < sampledPictures; ++sample) {
        hash.addData(pictureBytes(pathOf(sampledFrame(sample, series.count)), 1 << 16));
    }
    return fill(QString("%1/%2/%3"), QString::fromLatin1(hash.result().toHex().left(24)),
                QString::number(*rate, 'g', QLocale::FloatingPointShortest), series.toText());
}

std::optional<FrameFolder> FrameFolder::of(const QString& path, const QString& fingerprint) {
    const double rate = fingerprint.section('/', 1, 1).toDouble();
    const auto series = PictureSeries::fromText(fingerprint.section('/', 2));
    return series && rate >= lowestFrameRate && rate <= highestFrameRate
               ? std::optional(FrameFolder{path, *series, rate})
               : std::nullopt;
}

VideoFile FrameFolder::index() const {
    if (!rate) {
        throw RateNeeded({path});
    }
    if (series.count / *rate > toSeconds(longestVideo)) {
        throw Error(fill(Text::tr("At %1 frames a second it would last over 100 hours."), *rate),
                    {path});
    }
    std::vector<Time> starts(series.count);
    for (int frame = 0; frame < series.count; ++frame) {
        starts[frame] = fromSeconds(frame / *rate);
    }
    return {.path = path,
            .fingerprint = fingerprint(),
            .size = usualPictureSize(*this),
            .frames = {std::move(starts), fromSeconds(series.count / *rate)},
            .seekTable = ""};
}

} // namespace eagle
