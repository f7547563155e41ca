#include "core/media/frame_folder.h"

#include "core/media/picture_file.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QLocale>

namespace eagle {
namespace {

constexpr int sampledPictures = 8;

QString sampledPath(const FrameFolder& folder, int sample) {
    return folder.pathOf(
        {static_cast<int>(qint64{folder.series.count - 1} * sample / (sampledPictures - 1))});
}

QString digestOfPicture(const QString& path) {
    const QByteArray hash =
        QCryptographicHash::hash(pictureBytes(path, 1 << 16), QCryptographicHash::Sha1);
    return QString::fromLatin1(hash.toHex().left(8));
}

/// Invalid if the picture cannot be decoded.
QSize sizeOfPicture(const QString& path) {
    const auto picture = decodePictureFile(path);
    return picture ? QSize(picture->width, picture->height) : QSize();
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

void FrameFolder::sample() {
    if (!rate) {
        throw RateNeeded({path});
    }
    if (series.count / *rate > toSeconds(longestVideo)) {
        throw Error(fill(Text::tr("At %1 frames a second it would last over 100 hours."), *rate),
                    {path});
    }
    QList<QSize> sizes(sampledPictures);
    for (int i = 0; i < sampledPictures; ++i) {
        sizes[i] = sizeOfPicture(sampledPath(*this, i));
    }
    size = std::ranges::max(sizes, {}, [&](QSize each) { return sizes.count(each); });
    if (!size.isValid()) {
        throw Error(Text::tr("This picture cannot be decoded, nor can many others in its folder."),
                    {sampledPath(*this, static_cast<int>(sizes.indexOf(size)))},
                    Text::tr("Unpack or copy the folder again."));
    }
    if (sizes.count(size) < sampledPictures / 2) {
        throw Error(Text::tr("Its pictures are of many sizes, so they are no video's frames."),
                    {path});
    }
    digests.clear();
    for (int i = 0; i < sampledPictures; ++i) {
        digests << (sizes[i] == size ? digestOfPicture(sampledPath(*this, i)) : QString());
    }
}

QString FrameFolder::fingerprint() const {
    return fill(QString("%1/%2/%3/%4/%5"), digests.join(','), size.width(), size.height(),
                QString::number(*rate, 'g', QLocale::FloatingPointShortest), series.toText());
}

std::optional<FrameFolder> FrameFolder::of(const QString& path, const QString& fingerprint) {
    const QStringList parts = fingerprint.split('/');
    const auto series = PictureSeries::fromText(parts.mid(4).join('/'));
    if (!series) {
        return std::nullopt;
    }
    FrameFolder folder{path,
                       *series,
                       parts[3].toDouble(),
                       {parts[1].toInt(), parts[2].toInt()},
                       parts[0].split(',')};
    return isFrameRate(*folder.rate) && folder.digests.size() == sampledPictures
               ? std::optional(std::move(folder))
               : std::nullopt;
}

bool FrameFolder::isThere() const {
    QHash<QString, QString> read;
    return isThere(read);
}

bool FrameFolder::isThere(QHash<QString, QString>& read) const {
    QList<int> unlike;
    for (int i = 0; i < sampledPictures; ++i) {
        const QString picture = sampledPath(*this, i);
        QString& digest = read[picture];
        if (digest.isEmpty()) {
            digest = digestOfPicture(picture);
        }
        if (digest != digests[i]) {
            unlike << i;
        }
    }
    const auto isAnotherPicture = [this](int i) {
        return !digests[i].isEmpty() && sizeOfPicture(sampledPath(*this, i)) == size;
    };
    return unlike.size() <= sampledPictures / 2 && std::ranges::none_of(unlike, isAnotherPicture) &&
           !QFileInfo(pathOf({-1})).isFile() && !QFileInfo(pathOf({series.count})).isFile();
}

VideoFile FrameFolder::index() const {
    std::vector<Time> starts(series.count);
    for (int frame = 0; frame < series.count; ++frame) {
        starts[frame] = fromSeconds(frame / *rate);
    }
    return {.path = path,
            .fingerprint = fingerprint(),
            .size = size,
            .frames = {std::move(starts), fromSeconds(series.count / *rate)},
            .seekTable = "" /* Empty, but not NULL. */};
}

} // namespace eagle
