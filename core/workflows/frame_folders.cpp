#include "core/workflows/frame_folders.h"

#include "core/formats/spellings.h"
#include "core/media/video_index.h"
#include "core/platform/small_files.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace eagle {
namespace {

bool isEpicId(const QString& name) {
    static const QRegularExpression id(R"(\AP\d\d_1?\d\d\z)");
    return id.match(name).hasMatch();
}

/// Empty unless a seqinfo.ini beside the folder is about it and has this key.
QString sequenceInfo(const QString& folder, const QString& key) {
    const QFileInfo info(folder);
    const QString text = QString::fromUtf8(startOfFile(info.dir().filePath("seqinfo.ini")));
    const auto valueOf = [&](const QString& name) {
        const QRegularExpression line(R"(^\h*)" + name + R"(\h*=(.*))",
                                      QRegularExpression::MultilineOption |
                                          QRegularExpression::CaseInsensitiveOption);
        return line.match(text).captured(1).trimmed();
    };
    const QString pictures = valueOf("imDir");
    return info.fileName() == (pictures.isEmpty() ? "img1" : QDir::cleanPath(pictures))
               ? valueOf(key)
               : QString();
}

} // namespace

double parseFrameRate(const QString& text) {
    if (text.isEmpty()) {
        throw Error(Text::tr("Give a frame rate, such as 30."));
    }
    bool decimalComma = true;
    double rate = parseNumber(text.section('/', 0, 0), decimalComma);
    if (text.contains('/')) {
        rate /= parseNumber(text.section('/', 1), decimalComma);
    }
    if (!isFrameRate(rate)) {
        throw Error(fill(Text::tr("“%1” is no frame rate from %2 to %3."), text, lowestFrameRate,
                         highestFrameRate));
    }
    return rate;
}

std::optional<double> statedRateOf(const FrameFolder& folder) {
    const QString name = QFileInfo(folder.path).fileName();
    const PictureSeries& series = folder.series;
    // Labs cut the same videos at rates of their own, but under other names.
    if (isEpicId(name) && series.prefix == u"frame_" && series.digits == 10 &&
        series.suffix == u".jpg") {
        return name.section('_', 1).size() == 3 ? 50 : 60;
    }
    const double rate = sequenceInfo(folder.path, "frameRate").toDouble();
    return isFrameRate(rate) ? std::optional(rate) : std::nullopt;
}

QString videoNameOf(const QString& folder) {
    const QFileInfo info(folder);
    const QString stated = sequenceInfo(folder, "name");
    return !stated.isEmpty()            ? stated
           : info.fileName() == u"img1" ? info.dir().dirName()
                                        : info.fileName();
}

Notice noticeOfExcerpt(const FrameFolder& folder) {
    return {fill(Text::tr("Its first picture is %1, so it starts at %2 s of its video, counting "
                          "from picture 1."),
                 folder.series.nameOf(0), decimal(toSeconds(folder.start()), 6)),
            {folder.path},
            Text::tr("If that is wrong, import it again with an offset.")};
}

bool isOpticalFlow(const QString& folder) {
    return (folder.endsWith("/u") || folder.endsWith("/v")) &&
           isEpicId(folder.section('/', -2, -2));
}

VideoFile indexFootage(const QString& path, std::optional<double> fps, const Progress& progress) {
    if (!QFileInfo(path).isDir()) {
        return indexVideo(path, progress);
    }
    const FolderListing listing = listFolder(QDir(path).absolutePath(), progress);
    const auto series = seriesIn(listing, 2);
    if (!series) {
        throw Error(Text::tr("There are no numbered pictures directly in this folder."), {path});
    }
    FrameFolder folder{listing.path, *series};
    folder.rate = fps ? fps : statedRateOf(folder);
    folder.sample();
    return folder.index();
}

} // namespace eagle
