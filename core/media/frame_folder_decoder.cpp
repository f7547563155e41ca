#include "core/media/frame_folder_decoder.h"

#include "core/media/picture_file.h"

#include <QFile>

namespace eagle {

FrameNumber FrameFolderDecoder::advance(FrameNumber target, Next) {
    const Place place{.file = folder_.pathOf(target), .frame = target.value};
    Owned<AVFrame> frame = decodePictureFile(place.file);
    if (!frame && !QFile::exists(folder_.path)) {
        throw Error(Text::tr("The video is no longer there."), {folder_.path},
                    Text::tr("Relink it to where the video is now."));
    }
    if (!frame) {
        throw Error(QFile::exists(place.file)
                        ? Text::tr("This picture is damaged, or cannot be read.")
                        : Text::tr("This picture is no longer there."),
                    place, Text::tr("Unpack or copy it again."));
    }
    if (QSize(frame->width, frame->height) != folder_.size) {
        throw Error(fill(Text::tr("This picture is %1x%2, but the folder's others are %3x%4."),
                         frame->width, frame->height, folder_.size.width(), folder_.size.height()),
                    place, Text::tr("Replace it with one of their size."));
    }
    frame_ = std::move(frame);
    return target;
}

} // namespace eagle
