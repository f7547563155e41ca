#include "core/domain/error.h"
#include "core/formats/llava.h"
#include "core/instruct/checks.h"
#include "core/instruct/staleness.h"
#include "core/media/footage_reader.h"
#include "core/media/video_writer.h"
#include "core/platform/staged_output.h"
#include "core/workflows/export.h"

#include <QRegularExpression>

namespace eagle {
namespace {

struct ClipToWrite {
    VideoId video;
    TimeRange range;
    QString fileName;
    std::vector<Pair> pairs;
};

/// Safe on any file system, and different for different ids.
QString fileStemOf(const QString& video) {
    static const QRegularExpression unsafe("[^A-Za-z0-9_-]");
    const QString plain = QString(video).replace(unsafe, "_").left(120);
    return plain == video ? plain : plain + visibleName('_', Id<void>::of(video)).left(7);
}

/// Why a selected pair cannot go to a trainer, or nothing.
QString reasonAgainst(const Pair& pair, bool stale, const Labels& labels,
                      const ExportRequest& request, FootageCheck& files, ClipContext& context) {
    const TimeRange range = labels.clipRange(pair.clip);
    if (!request.selection.namesStatus() && pair.status != PairStatus::Accepted) {
        return pair.status == PairStatus::Pending ? Text::tr("not reviewed yet")
                                                  : Text::tr("rejected");
    }
    if (stale && !request.selection.stale) {
        return Text::tr("stale, because a label that they rest on has changed");
    }
    if (!labels.isUsable(pair.clip)) {
        return Text::tr("their clip is marked unusable, or is partly redacted");
    }
    if (const QString token = mediaTokenIn(pair); !token.isEmpty()) {
        return fill(Text::tr("their text contains %1, which trainers take for a picture"), token);
    }
    if (range.empty()) {
        return Text::tr("their clip lies after the end of the video");
    }
    if (QString reason = request.withVideo ? files.reasonAgainst(labels, pair.clip) : QString();
        !reason.isEmpty() || request.selection.failing) {
        return reason;
    }
    if (context.clip != pair.clip) {
        context = clipContext(labels, pair.clip);
    }
    return checkPair(pair, labels, context).problems.empty()
               ? QString()
               : Text::tr("they fail a check against the labels");
}

std::vector<ClipToWrite> chooseClips(const Project& project, const ExportRequest& request,
                                     ExportReport& report, const Progress& progress) {
    std::vector<ClipToWrite> clips;
    forEachVideo(project, request.selection, progress, [&](const Labels& labels, const Progress&) {
        const std::set<PairId> stale = stalePairs(labels);
        FootageCheck files;
        ClipContext context{-1};
        for (const Pair* selected : request.selection.pairsOf(labels)) {
            const Pair& pair = *selected;
            if (const QString reason =
                    reasonAgainst(pair, stale.contains(pair.id), labels, request, files, context);
                !reason.isEmpty()) {
                ++report.leftOut[reason];
                continue;
            }
            if (clips.empty() || clips.back().video != labels.video.id ||
                clips.back().pairs.back().clip != pair.clip) {
                clips.push_back(
                    {labels.video.id, labels.clipRange(pair.clip),
                     fileStemOf(labels.video.name) + QString::asprintf("_%04d.mp4", pair.clip)});
            }
            clips.back().pairs.push_back(pair);
            ++report.written;
        }
    });
    return clips;
}

/// Replacing a folder deletes what it holds, so it must hold an earlier export and nothing else.
void requireFreePlace(const QString& out) {
    static const QRegularExpression clipName(R"(_\d{4,}\.mp4$)");
    const auto entries = [](const QString& folder) {
        return QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::System |
                                      QDir::NoDotAndDotDot);
    };
    const QFileInfo place(out);
    const QStringList present = place.isDir() ? entries(out) : QStringList();
    QFile data(out + "/data.json");
    const bool earlierExport =
        data.open(QIODevice::ReadOnly) && data.read(10) == "[\n{\"id\": \"" &&
        present.size() == (present.contains("videos") ? 2 : 1) &&
        std::ranges::all_of(entries(out + "/videos"),
                            [](const QString& name) { return clipName.match(name).hasMatch(); });
    if (place.exists() && (!place.isDir() || (!present.empty() && !earlierExport))) {
        throw Error(Text::tr("Something other than an earlier export is there already."), {out},
                    Text::tr("Choose a new or empty folder."));
    }
}

/// Clips are cut into `cuts` under a digest of their content, where a later attempt finds them.
void cutClips(const Project& project, const std::vector<ClipToWrite>& clips, int maxHeight,
              const StagedFolder& folder, const Progress& progress) {
    QDir().mkpath(folder.path("cuts"));
    std::vector<QString> cuts;
    std::optional<FootageReader> reader;
    VideoId loaded;
    const auto count = static_cast<double>(clips.size());
    for (const ClipToWrite& clip : clips) {
        if (std::exchange(loaded, clip.video) != clip.video) {
            reader.emplace(loadLabels(project, clip.video).footage);
        }
        const FrameRange frames = reader->footage().framesIn(clip.range);
        if (frames.empty()) {
            throw Error(Text::tr("A video was removed from the project during the export."));
        }
        Digest content;
        content << clip.fileName << frames.start.value << frames.end.value << maxHeight;
        for (const VideoFile& file : reader->footage().files()) {
            content << file.fingerprint << file.offset.count();
        }
        const auto done = static_cast<double>(cuts.size());
        const QString& cut =
            cuts.emplace_back(folder.path("cuts/" + visibleName('c', Id<void>{content.value()})));
        if (!QFile::exists(cut)) {
            cutClip(*reader, frames, maxHeight, cut + ".mp4",
                    progress.part(done / count, (done + 1) / count,
                                  fill(Text::tr("Cutting %1"), clip.fileName)));
            QFile::rename(cut + ".mp4", cut);
        }
    }
    QDir().mkpath(folder.path("videos"));
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (QFile cut(cuts[i]); !cut.rename(folder.path("videos/" + clips[i].fileName))) {
            throw Error(fill(Text::tr("It could not be written: %1."), cut.errorString()),
                        {clips[i].fileName});
        }
    }
}

} // namespace

ExportReport exportLlava(const Project& project, const ExportRequest& request,
                         const Progress& progress) {
    requireFreePlace(request.out);
    ExportReport report{request.out};
    const double choosing = request.withVideo ? 0.02 : 0.9;
    const std::vector<ClipToWrite> clips = chooseClips(
        project, request, report, progress.part(0, choosing, Text::tr("Choosing pairs")));
    if (clips.empty()) {
        throw Error(Text::tr("There are no pairs to export."), {},
                    report.leftOut.empty() ? Text::tr("Generate and accept some first.")
                                           : omissionsOf(report.leftOut).join(' '));
    }

    // A link to a folder stays a link.
    StagedFolder folder(QFileInfo::exists(request.out) ? QFileInfo(request.out).canonicalFilePath()
                                                       : request.out);
    QDir(folder.path("videos")).removeRecursively();
    try {
        if (request.withVideo) {
            cutClips(project, clips, request.maxHeight, folder, progress.part(choosing, 1));
            report.clips = std::ssize(clips);
        }
        QDir(folder.path("cuts")).removeRecursively();
        writeWhole(folder.path("data.json"), [&](QIODevice& out) {
            LlavaWriter writer(out);
            for (const ClipToWrite& clip : clips) {
                for (const Pair& pair : clip.pairs) {
                    writer.add(pair, "videos/" + clip.fileName);
                }
            }
            writer.finish();
        });
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        // The hidden folder is gone by the time anybody reads this.
        const Notice& notice = error.notice();
        throw notice.place.file.startsWith(folder.path())
            ? Error(notice.what, {request.out}, notice.advice)
            : error;
    }
    requireFreePlace(request.out);
    folder.commit();
    return report;
}

} // namespace eagle
