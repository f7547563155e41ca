#include "core/workflows/frame.h"

#include "core/domain/error.h"
#include "core/media/footage_reader.h"
#include "core/platform/staged_output.h"
#include "core/workflows/frame_folders.h"

#include <QFileInfo>

namespace eagle {

SavedFrame saveFrame(const QString& video, std::variant<FrameNumber, Time> which,
                     const QString& out, std::optional<double> fps) {
    const QFileInfo target(out);
    if (target == QFileInfo(video) ||
        (target.exists() && QFileInfo(target.path()) == QFileInfo(video))) {
        throw Error(Text::tr("The picture would overwrite the video."), {out});
    }
    const Footage footage({indexFootage(video, fps)});
    const auto frame =
        which.index() == 0 ? std::get<FrameNumber>(which) : footage.frameAt(std::get<Time>(which));
    if (!frame || frame->value < 0 || frame->value >= footage.frameCount()) {
        throw Error(
            fill(Text::tr(
                     "There is no such frame: its frames count from 0 to %1, and it ends at %2 s."),
                 footage.frameCount() - 1, decimal(toSeconds(footage.end()), 6)),
            {video});
    }
    const QSize size = footage.files().front().size;
    const QImage image = FootageReader(footage).read(*frame, size).toExactImage();
    writeWhole(out, [&](QIODevice& file) {
        constexpr int quickCompression = 85;
        image.save(&file, "PNG", quickCompression);
    });
    return {*frame, footage.timeOf(*frame), footage.frameCount(), size};
}

} // namespace eagle
