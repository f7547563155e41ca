#pragma once

// Internal to core/media: files of one picture each.

#include "core/media/ffmpeg.h"

#include <QByteArray>

#include <string_view>

namespace eagle {

/// Whether the name ends like that of a JPEG, PNG, BMP or WebP file.
bool isPictureName(std::string_view name);

/// At most `limit` bytes from the start. Empty for anything but a plain file that can be read.
QByteArray pictureBytes(const QString& path, qint64 limit);

/// Tells the picture's kind by its content. Null if the file is missing, damaged or no picture.
Owned<AVFrame> decodePictureFile(const QString& path);

} // namespace eagle
