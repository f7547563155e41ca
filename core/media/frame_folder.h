#pragma once

#include "core/domain/error.h"
#include "core/domain/footage.h"
#include "core/media/picture_series.h"

namespace eagle {

/// A folder of numbered pictures that stands for a video file.
struct FrameFolder {
    QString path;
    PictureSeries series;
    std::optional<double> rate; ///< Frames a second. All that involves time needs it.

    QString pathOf(FrameNumber frame) const { return path + '/' + series.nameOf(frame.value); }
    /// Whether its numbers start after 1.
    bool isExcerpt() const { return series.first > 1; }
    /// Where it starts in the recording whose frames are numbered from 1. Throws Error if that is
    /// beyond any video.
    Time start() const;

    /// Spells out the names and the rate beside a digest of some pictures, so that a folder can be
    /// checked and played without being listed. Empty if pictures have been added at either end.
    QString fingerprint() const;
    /// What `fingerprint` describes, were it at `path`. Nothing if it is not a folder's.
    static std::optional<FrameFolder> of(const QString& path, const QString& fingerprint);

    /// Throws RateNeeded, and Error if no picture can be decoded.
    VideoFile index() const;
};

constexpr double lowestFrameRate = 0.01;
constexpr double highestFrameRate = 10'000;

/// Nothing says how many frames a second a folder has.
class RateNeeded : public Error {
public:
    explicit RateNeeded(const QStringList& all);

    QStringList folders; ///< The text names the first.
};

} // namespace eagle
