#pragma once

// Videos that say which frame is which, made by the ffmpeg program so that nothing of ours is on
// both sides of a comparison.

#include <QImage>
#include <QStringList>

#include <functional>

namespace eagle::test {

/// Runs ffmpeg quietly and returns what it writes. Throws Error if it fails.
QByteArray ffmpeg(const QStringList& arguments, const QByteArray& input = {});

/// Encodes `frames` pictures at `rate`. `options` go between the input and the output.
QString encodeClip(const QString& path, int frames, const QString& rate, const QString& options,
                   const std::function<QImage(int)>& draw);

/// A red mark in the top left corner, and the frame's number as twelve black or white bars below.
QImage counterPicture(int number);
QString counterClip(const QString& path, int frames, const QString& rate,
                    const QString& options = "-c:v libx264 -preset veryfast -bf 3 -g 12");
/// Of an upright picture of any size; -1 if its corner mark is not where it belongs.
int counterIn(const QImage& picture);
/// The numbers on a file's frames, as ffmpeg itself decodes them.
std::vector<int> countersIn(const QString& path);

/// A patterned square on a patterned ground, at `squareAt(frame)` in 0 to 1.
QString squareClip(const QString& path, int frames, const QString& rate,
                   const std::function<QRectF(int)>& squareAt);
/// Where the square is in a picture from such a clip.
QRectF squareIn(const QImage& picture);

} // namespace eagle::test
