#pragma once

#include "core/domain/error.h"
#include "core/domain/footage.h"
#include "core/media/picture_series.h"

#include <QHash>

namespace eagle {

/// A folder of numbered pictures that stands for a video file.
struct FrameFolder {
    QString path;
    PictureSeries series;
    std::optional<double> rate; ///< Frames a second. All that involves time needs it.
    QSize size;                 ///< This and the digests come from `sample`.
    QStringList digests;        ///< Of a few pictures; empty for one that is unusable.

    /// Looks at a few pictures. Throws RateNeeded, and Error if most of them are unusable.
    void sample();

    QString pathOf(FrameNumber frame) const { return path + '/' + series.nameOf(frame.value); }
    /// Whether its numbers start after 1.
    bool isExcerpt() const { return series.first > 1; }
    /// Where it starts in the recording whose frames are numbered from 1. Throws Error if that is
    /// beyond any video.
    Time start() const;

    /// Spells out all of this but the path, so that a folder can be checked and played without
    /// being listed.
    QString fingerprint() const;
    /// What `fingerprint` describes, were it at `path`. Nothing if it is not a folder's.
    static std::optional<FrameFolder> of(const QString& path, const QString& fingerprint);
    /// Whether `path` holds these frames and no more. A picture that has been spoilt or mended does
    /// not make it another video: the decoder reports the one, and shows the other.
    bool isThere() const;
    /// The same, for trying many videos on one folder: `read` keeps pictures' digests by path.
    bool isThere(QHash<QString, QString>& read) const;

    VideoFile index() const;
};

constexpr double lowestFrameRate = 0.01;
constexpr double highestFrameRate = 10'000;
constexpr bool isFrameRate(double rate) {
    return rate >= lowestFrameRate && rate <= highestFrameRate;
}

/// Nothing says how many frames a second a folder has.
class RateNeeded : public Error {
public:
    explicit RateNeeded(const QStringList& all);

    QStringList folders; ///< The text names the first.
};

} // namespace eagle
