#pragma once

// Reading a project's values.

#include "core/domain/labels.h"
#include "core/store/imported_row.h"
#include "core/store/project.h"

namespace eagle {

ClipRules loadRules(const Project& project);
QString loadVocabulary(const Project& project);

/// With a null `video.id` if there is no such video.
Labels loadLabels(const Project& project, VideoId video);
std::int64_t revisionOf(const Project& project, VideoId video);

/// A video without its labels. `duration` is what `Labels::duration` would give.
struct VideoEntry {
    Video video;
    Time duration{};
    std::vector<TimeRange> filmed; ///< One for each file, in order.

    bool operator==(const VideoEntry&) const = default;
};
/// By name.
std::vector<VideoEntry> listVideos(const Project& project);

/// A file without its frames.
struct FileEntry {
    VideoId video;
    QString videoName;
    QString path;
    QString fingerprint;
    Time offset{};
};
std::vector<FileEntry> listFiles(const Project& project);

/// The frames of a file that has been indexed before. Its path is left empty.
std::optional<VideoFile> knownFile(const Project& project, const QString& fingerprint);

ImportMemory loadImportMemory(const Project& project, VideoId video);
/// A null id if there is no such pair.
VideoId videoOfPair(const Project& project, PairId pair);
bool hasPairs(const Project& project);
/// Whether any action is of another kind than the plain one.
bool hasKindsOfAction(const Project& project);
/// The different settings of the answers, by the name of their model.
std::map<QString, QStringList> answerSettings(const Project& project);

} // namespace eagle
