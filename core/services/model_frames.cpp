#include "core/services/model_frames.h"

#include "core/domain/error.h"
#include "core/media/footage_reader.h"
#include "core/media/resampling.h"

#include <QPainter>

namespace eagle {
namespace {

using Fit = protocol::FrameRule::Fit;

QSize finalSize(const protocol::FrameRule& rule, QSizeF size) {
    const double side = rule.side;
    if (rule.fit != Fit::Budget) {
        return {rule.side, rule.side};
    }
    if (const double growth = side / std::min(size.width(), size.height()); growth > 1) {
        size = {std::floor(size.width() * growth), std::floor(size.height() * growth)};
    }
    // Halves go to the even number, as in Python.
    QSizeF cells(std::nearbyint(size.width() / side), std::nearbyint(size.height() / side));
    if (cells.width() * cells.height() * side * side > rule.pixels) {
        const double excess = std::sqrt(size.width() * size.height() / rule.pixels);
        cells = {std::floor(size.width() / excess / side),
                 std::floor(size.height() / excess / side)};
    }
    return (cells.expandedTo({1, 1}) * side).toSize();
}

/// The longer edge becomes `side`, and the shorter one an even number.
QSize withLongerEdge(QSize size, int side) {
    const double shape = double(size.width()) / size.height();
    const int shorter = static_cast<int>(shape >= 1 ? side / shape : side * shape);
    const int even = std::max(1, shorter + shorter % 2);
    return shape >= 1 ? QSize(side, even) : QSize(even, side);
}

QImage onSquare(const QImage& frame, const std::array<int, 3>& colour) {
    const int side = std::max(frame.width(), frame.height());
    QImage square(side, side, QImage::Format_RGB32);
    square.fill(qRgb(colour[0], colour[1], colour[2]));
    QPainter(&square).drawImage((side - frame.width()) / 2, (side - frame.height()) / 2, frame);
    return square;
}

QImage fittedTo(QSize size, const protocol::FrameRule& rule, const QImage& frame) {
    const Filter filter = rule.lanczos ? Filter::Lanczos : Filter::Bicubic;
    return resampled(rule.fit == Fit::Squash
                         ? resampled(frame, withLongerEdge(frame.size(), rule.side), filter)
                     : rule.fit == Fit::Pad ? onSquare(frame, rule.padding)
                                            : frame,
                     size, filter);
}

std::vector<FrameNumber> sampledFrames(const ClipFootage& clip) {
    std::vector<FrameNumber> frames;
    if (!clip.footage.covers(clip.range)) {
        return frames;
    }
    for (const Time time : clip.rules.samples(clip.range)) {
        // A sample may fall in a hole of less than a frame between two files.
        const FrameNumber before = clip.footage.framesIn({clip.range.start, time}).end - 1;
        frames.push_back(clip.footage.frameAt(time).value_or(
            std::max(before, clip.footage.framesIn(clip.range).start)));
    }
    return frames;
}

} // namespace

QImage fittedFor(const protocol::FrameRule& rule, const QImage& frame) {
    return fittedTo(finalSize(rule, frame.size()), rule, frame);
}

QString ClipFootage::obstacle() const {
    return !footage.covers(range) ? Text::tr("The clip's footage is missing, wholly or in part.")
                                  : QString();
}

std::int64_t ClipFootage::digest() const {
    Digest digest;
    for (const FrameNumber frame : sampledFrames(*this)) {
        const Footage::Source source = footage.sourceOf(frame);
        digest << source.file.fingerprint << source.frame.value;
    }
    return digest.value();
}

protocol::Frames ClipFootage::outline(const protocol::FrameRule& rule) const {
    if (const QString reason = obstacle(); !reason.isEmpty()) {
        throw Error(reason);
    }
    if (rule.side == 0) {
        return {};
    }
    // A clip may span files of different shapes. The first decides.
    const QSize size = finalSize(rule, footage.sourceOf(sampledFrames(*this).front()).file.size);
    protocol::Frames frames{
        .width = size.width(), .height = size.height(), .duration = toSeconds(range.length())};
    for (const Time time : rules.samples(range)) {
        frames.times.push_back(toSeconds(time - range.start));
    }
    return frames;
}

ModelFrames readModelFrames(const ClipFootage& clip, const protocol::FrameRule& rule,
                            const Progress& progress) {
    ModelFrames frames{clip.outline(rule)};
    if (frames.message.times.empty()) {
        return frames;
    }
    frames.memory = std::make_shared<SharedMemory>();
    FootageReader reader(clip.footage);
    for (const FrameNumber frame : sampledFrames(clip)) {
        progress.report(double(frames.pictures.size()), double(frames.message.times.size()));
        const QImage whole =
            reader.read(frame, clip.footage.sourceOf(frame).file.size, progress).toExactImage();
        const QImage fitted = fittedTo({frames.message.width, frames.message.height}, rule, whole)
                                  .convertToFormat(QImage::Format_RGB888);
        for (int y = 0; y < fitted.height(); ++y) {
            frames.memory->append(fitted.constScanLine(y), 3 * fitted.width());
        }
        frames.pictures << fitted;
    }
    frames.message.file = frames.memory->path().toStdString();
    return frames;
}

} // namespace eagle
