#pragma once

#include "core/media/folder_listing.h"

#include <optional>

namespace eagle {

/// File names that differ only in a number, which rises by one: `frame_0041.jpg`, `frame_0042.jpg`.
struct PictureSeries {
    QString prefix;
    QString suffix;
    int digits = 1; ///< Shorter numbers are padded with zeros.
    qint64 first = 0;
    int count = 0;

    /// `index` counts from 0.
    QString nameOf(int index) const;

    QString toText() const;
    /// Nothing unless all its names are those of pictures directly inside a folder.
    static std::optional<PictureSeries> fromText(const QString& text);

    bool operator==(const PictureSeries&) const = default;
};

/// The numbered pictures of a folder, among which others may stray. Nothing if there are fewer than
/// `fewest`. Throws Error if numbers are missing, or if there is more than one series.
std::optional<PictureSeries> seriesIn(const FolderListing& listing, int fewest);

/// Fewer numbered pictures than this are taken for thumbnails or figures.
constexpr int fewestFrames = 16;

/// Whether `path` is a folder with that many pictures. It stops counting there.
bool holdsManyPictures(const QString& path);

} // namespace eagle
