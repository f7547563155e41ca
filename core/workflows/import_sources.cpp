#include "core/workflows/import_sources.h"

#include "core/formats/registry.h"
#include "core/media/video_index.h"
#include "core/store/reading.h"
#include "core/workflows/frame_folders.h"
#include "core/workflows/import_files.h"

namespace eagle {
namespace {

/// Decides which video each file belongs to.
class Placer {
public:
    Placer(Project& project, ImportSources& sources, const FoundFrames& frames)
        : project_(project), sources_(sources), frames_(frames), known_(listFiles(project)) {}

    /// With an empty `video`, the file's stem is its id.
    const Placement& place(const QString& path, QString video, std::optional<Time> offset,
                           const Progress& progress) {
        const FrameFolder* folder = frames_.find(path);
        const QString fingerprint = folder ? folder->fingerprint() : fingerprintOf(path);
        std::optional<VideoFile> file = knownFile(project_, fingerprint);
        if (!file) {
            file = folder ? folder->index() : indexVideo(path, progress);
            unsaved_.push_back(*file);
        }
        file->path = path;
        file->offset = offset ? *offset : folder ? folder->start() : 0s;
        if (!offset && folder && folder->isExcerpt()) {
            sources_.notices.push_back(noticeOfExcerpt(*folder));
        }
        const std::optional<VideoPart> published = video.isEmpty() && !offset && !folder
                                                       ? publishedPlace(path, fingerprint)
                                                       : std::nullopt;
        if (published) {
            video = published->video;
            file->offset = published->offset;
        } else if (video.isEmpty()) {
            video = idFor(path, fingerprint);
        }
        known_.push_back({VideoId::of(video), video, path, fingerprint});
        return sources_.placements.emplace_back(video, std::move(*file), offset.has_value(),
                                                published.has_value());
    }

    /// Keeps the work done so far, for the next attempt.
    void keepIndexes() {
        for (const VideoFile& file : unsaved_) {
            rememberFile(project_, file);
        }
    }

private:
    /// Nothing for a file that the user has put in another video.
    std::optional<VideoPart> publishedPlace(const QString& path, const QString& fingerprint) const {
        const auto place = sources_.descriptions.publishedPlaceOf(path);
        const bool elsewhere =
            place && std::ranges::any_of(known_, [&](const FileEntry& entry) {
                return entry.fingerprint == fingerprint && entry.path == path &&
                       entry.videoName != place->video &&
                       !sources_.descriptions.all.parts.contains(entry.videoName);
            });
        return elsewhere ? std::nullopt : place;
    }

    QString idFor(const QString& path, const QString& fingerprint) {
        const QFileInfo info(path);
        const bool isFolder = frames_.find(path) != nullptr;
        QString stem = (isFolder ? videoNameOf(path) : info.completeBaseName())
                           .trimmed()
                           .normalized(QString::NormalizationForm_C);
        // The same file again, a copy of the same name, or one that has moved.
        for (const FileEntry& entry : known_) {
            if (entry.fingerprint == fingerprint &&
                (entry.path == path ||
                 (isFolder ? videoNameOf(entry.path) == stem
                           : QFileInfo(entry.path).fileName() == info.fileName()) ||
                 !hasContent(entry.path, fingerprint))) {
                return entry.videoName;
            }
        }
        const auto taken = [&](const QString& name) {
            return std::ranges::any_of(known_, [&](const FileEntry& entry) {
                return entry.videoName == name && entry.fingerprint != fingerprint;
            });
        };
        if (!taken(stem)) {
            return stem;
        }
        QString name = info.dir().dirName() + '_' + stem;
        name = taken(name) ? stem + '_' + fingerprint.left(6) : name;
        sources_.notices.push_back(
            {fill(Text::tr("Another file is the video “%1” already, so this one is “%2”."), stem,
                  name),
             {path},
             Text::tr("If it is a further part of that video, undo this and give its video id and "
                      "offset.")});
        return name;
    }

    Project& project_;
    ImportSources& sources_;
    const FoundFrames& frames_;
    std::vector<FileEntry> known_;
    std::vector<VideoFile> unsaved_;
};

void placeVideos(Project& project, ImportSources& sources, FoundFiles& found,
                 const ImportRequest& request, const Progress& progress) {
    const QStringList& paths = found.videos;
    std::vector<const VideoRow*> listed;
    for (const LabelFile& file : sources.labelFiles) {
        for (const VideoRow& row : file.videos) {
            if (row.path.isEmpty()) {
                continue;
            }
            if (QFileInfo(row.path).isFile() ||
                found.frames.consider(listFolder(row.path, progress), FoundFrames::Met::Passing)) {
                listed.push_back(&row);
            } else if (sources.notices.size() < 100) {
                sources.notices.push_back(
                    {fill(Text::tr("There is no file %1, so “%2” comes without footage."), row.path,
                          row.video),
                     {file.path, row.line}});
            }
        }
    }
    const auto count = static_cast<double>(paths.size() + listed.size());
    double done = 0;
    const auto next = [&](const QString& path) {
        ++done;
        Progress part = progress.part((done - 1) / count, done / count,
                                      fill(Text::tr("Indexing %1"), QFileInfo(path).fileName()));
        part.report(0, 1);
        return part;
    };
    Placer placer(project, sources, found.frames);
    try {
        for (const VideoRow* row : listed) {
            placer.place(row->path, row->video, row->offset, next(row->path));
        }
        std::optional<Time> offset = request.offset;
        for (const QString& path : paths) {
            const FrameFolder* folder = found.frames.find(path);
            const bool numbered = folder && folder->isExcerpt() && !request.offset;
            const Placement& placed =
                placer.place(path, request.video, numbered ? std::nullopt : offset, next(path));
            offset = request.video.isEmpty() ? offset : placed.file.range().end;
        }
    } catch (const Cancelled&) {
        placer.keepIndexes();
        throw;
    }
}

void placeStrayClips(const Project& project, ImportSources& sources) {
    for (const auto& [name, part] : sources.descriptions.changed.parts) {
        if (name == part.video || revisionOf(project, VideoId::of(name)) == 0) {
            continue;
        }
        const Labels labels = loadLabels(project, VideoId::of(name));
        if (labels.footage.files().size() != 1) {
            continue;
        }
        VideoFile file = labels.footage.files().front();
        file.offset = part.offset;
        if (labels.actions.empty() && labels.tracks.empty() && labels.pairs.empty()) {
            sources.strayClips.push_back(labels.video.id);
        } else {
            sources.notices.push_back(
                {fill(Text::tr("This is a part of “%1”, which now shows it too. “%2” stays a video "
                               "of its own, because it has labels."),
                      part.video, name),
                 {file.path}});
        }
        sources.placements.push_back({part.video, file, false, true});
    }
}

} // namespace

ImportSources readSources(Project& project, const ImportRequest& request,
                          const Progress& progress) {
    ImportSources sources;
    FoundFiles found = findFiles(project, request, sources.notices, progress);
    if (found.videos.empty() && (!request.video.isEmpty() || request.offset)) {
        throw Error(
            Text::tr(
                "A video id and an offset apply to video files, and there is none among these."),
            {}, Text::tr("Label files name their videos themselves."));
    }

    ReadOptions options;
    const auto timesOthers = [](const auto& file) { return file.second == visorTimestampsFormat; };
    for (const auto& file : found.labels) {
        if (timesOthers(file)) {
            if (std::ranges::none_of(found.labels,
                                     [](const auto& other) { return other.second == u"visor"; })) {
                throw Error(Text::tr("This file only gives the times of VISOR's frames."),
                            {file.first}, Text::tr("Import it together with the VISOR files."));
            }
            options.visorClock.merge(readVisorTimestamps(file.first, progress.part(0, 0)));
        }
    }
    std::erase_if(found.labels, timesOthers);

    const double labelShare = found.videos.empty() ? 0.9 : found.labels.empty() ? 0.0 : 0.5;
    const double each =
        labelShare / static_cast<double>(std::max<std::size_t>(1, found.labels.size()));
    for (const auto& [path, format] : found.labels) {
        const double from = each * static_cast<double>(sources.labelFiles.size());
        const Progress part = progress.part(
            from, from + each, fill(Text::tr("Reading %1"), QFileInfo(path).fileName()));
        part.report(0, 1);
        sources.labelFiles.push_back(readLabelFile(path, format, options, part));
    }
    sources.descriptions = {project, sources.labelFiles};
    placeVideos(project, sources, found, request, progress.part(labelShare, 1));
    placeStrayClips(project, sources);
    std::ranges::copy(found.frames.notices(), std::back_inserter(sources.notices));
    sources.withoutRate = found.frames.withoutRate();
    return sources;
}

} // namespace eagle
