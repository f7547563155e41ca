#include "tests/support/counter_clips.h"

#include "core/domain/error.h"

#include <QPainter>
#include <QProcess>
#include <QRandomGenerator>

namespace eagle::test {
namespace {

constexpr int counterBits = 12;
constexpr QSize counterSize(192, 108);

} // namespace

QByteArray ffmpeg(const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.start("ffmpeg", QStringList{"-v", "error", "-y"} + arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(200'000) || process.exitCode() != 0) {
        throw Error("ffmpeg failed: " + process.errorString() + process.readAllStandardError());
    }
    return process.readAllStandardOutput();
}

QString encodeClip(const QString& path, int frames, const QString& rate, const QString& options,
                   const std::function<QImage(int)>& draw) {
    QByteArray pixels;
    QSize size;
    for (int frame = 0; frame < frames; ++frame) {
        const QImage picture = draw(frame).convertToFormat(QImage::Format_RGB888);
        size = picture.size();
        pixels.append(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
    }
    const QString input = fill(QString("-f rawvideo -pix_fmt rgb24 -s %1x%2 -r %3 -i -"),
                               size.width(), size.height(), rate);
    const QString format = options.contains("-pix_fmt") ? "" : " -pix_fmt yuv420p";
    ffmpeg((input + ' ' + options + format).split(' ', Qt::SkipEmptyParts) << path, pixels);
    return path;
}

QImage counterPicture(int number) {
    QImage picture(counterSize, QImage::Format_RGB32);
    picture.fill(Qt::gray);
    QPainter painter(&picture);
    painter.fillRect(0, 0, 40, 30, Qt::red);
    for (int bit = 0; bit < counterBits; ++bit) {
        painter.fillRect(bit * 16, 54, 16, 54, (number >> bit) & 1 ? Qt::white : Qt::black);
    }
    return picture;
}

QString counterClip(const QString& path, int frames, const QString& rate, const QString& options) {
    return encodeClip(path, frames, rate, options, counterPicture);
}

int counterIn(const QImage& picture) {
    const auto at = [&](double x, double y) {
        return picture.pixelColor(int(x * picture.width()), int(y * picture.height()));
    };
    if (picture.isNull() || at(0.1, 0.12).red() < 200 || at(0.1, 0.12).green() > 70) {
        return -1;
    }
    int number = 0;
    for (int bit = 0; bit < counterBits; ++bit) {
        number |= at((bit + 0.5) / counterBits, 0.75).green() > 128 ? 1 << bit : 0;
    }
    return number;
}

std::vector<int> countersIn(const QString& path) {
    const QByteArray pixels = ffmpeg({"-i", path, "-vsync", "passthrough", "-s", "96x54", "-f",
                                      "rawvideo", "-pix_fmt", "rgb24", "-"});
    std::vector<int> numbers;
    for (qsizetype at = 0; at < pixels.size(); at += 96 * 54 * 3) {
        numbers.push_back(counterIn(QImage(reinterpret_cast<const uchar*>(pixels.constData() + at),
                                           96, 54, QImage::Format_RGB888)));
    }
    return numbers;
}

QString squareClip(const QString& path, int frames, const QString& rate,
                   const std::function<QRectF(int)>& squareAt) {
    QRandomGenerator random(5);
    const auto pattern = [&](QSize cells, bool red) {
        QImage image(cells, QImage::Format_RGB32);
        for (int i = 0; i < cells.width() * cells.height(); ++i) {
            const int shade = random.bounded(70);
            image.setPixel(i % cells.width(), i / cells.width(),
                           red ? qRgb(255 - shade, shade, shade / 2)
                               : qRgb(40 + shade, 90 + shade, 110 + shade));
        }
        return image;
    };
    const QImage ground = pattern({40, 30}, false);
    const QImage square = pattern({4, 4}, true);
    return encodeClip(path, frames, rate, "-c:v libx264 -preset veryfast -crf 16 -bf 2 -g 15",
                      [&](int frame) {
                          QImage picture = ground.scaled(320, 240);
                          QPainter painter(&picture);
                          painter.scale(320, 240);
                          painter.drawImage(squareAt(frame), square);
                          return picture;
                      });
}

QRectF squareIn(const QImage& picture) {
    QRect found;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (const QRgb pixel = picture.pixel(x, y);
                qRed(pixel) > qBlue(pixel) + 70 && qRed(pixel) > qGreen(pixel) + 70) {
                found |= QRect(x, y, 1, 1);
            }
        }
    }
    return QTransform::fromScale(1.0 / picture.width(), 1.0 / picture.height())
        .mapRect(QRectF(found));
}

} // namespace eagle::test
