#include "core/media/video_index.h"
#include "core/workflows/import_merge.h"

#include <QFileInfo>

namespace eagle {
namespace {

/// Published files of one stretch differ in length by a few frames.
constexpr Time fewFrames = 100ms;

/// Which of two published files serves better: the longer, then the one with the larger picture.
bool servesBetter(const VideoFile& a, const VideoFile& b) {
    const auto rank = [](const VideoFile& file) {
        return std::pair(file.size.width() * file.size.height(), -file.offset);
    };
    const Time longer = a.frames.duration() - b.frames.duration();
    return std::chrono::abs(longer) > 10 * fewFrames ? longer > 0s : rank(a) > rank(b);
}

bool spans(const VideoFile& outer, const VideoFile& inner) {
    return outer.offset <= inner.offset + 10 * fewFrames &&
           inner.range().end <= outer.range().end + 10 * fewFrames;
}

/// A dataset publishes the same footage several times over: whole, smaller, and as clips that may
/// overlap. A video can show only one file at a time. Returns whether `file` is to be added.
bool makeRoomFor(VideoFile& file, std::vector<VideoFile>& files, MergeOutcome& outcome) {
    const auto yields = [&](const VideoFile& old) {
        return old.range().overlaps(file.range()) && spans(file, old) &&
               (servesBetter(file, old) || !isAvailable(old));
    };
    for (const VideoFile& old : files) { // Clips that follow each other may share a frame.
        const Time shared = file.range().clampedTo(old.range()).length();
        if (shared > 0s && shared <= fewFrames && !yields(old)) {
            file.offset =
                std::max(Time{}, file.offset + (old.offset < file.offset ? shared : -shared));
        }
    }
    const auto clash = std::ranges::find_if(files, [&](const VideoFile& old) {
        return old.range().overlaps(file.range()) && !yields(old);
    });
    if (clash == files.end()) {
        outcome.counts.spareFiles += qint64(std::erase_if(files, yields));
        return true;
    }
    if (spans(*clash, file)) {
        ++outcome.counts.spareFiles;
    } else {
        outcome.note({fill(Text::tr("Left out: it overlaps %1, another part of the same video."),
                           QFileInfo(clash->path).fileName()),
                      {file.path},
                      Text::tr("Import the whole video to have the footage of both.")});
    }
    return false;
}

} // namespace

void mergeFiles(Labels& labels, const VideoNews& news, MergeOutcome& outcome) {
    if (news.placements.empty()) {
        return;
    }
    std::vector<const Placement*> placements = news.placements;
    // The best of the published files goes first, after those that the user has placed.
    std::ranges::stable_sort(placements, {}, [](const Placement* placement) {
        const VideoFile& file = placement->file;
        return placement->published
                   ? std::tuple(1,
                                -std::chrono::round<std::chrono::seconds>(file.frames.duration()),
                                -file.size.width(), file.offset)
                   : std::tuple(0, 0s, 0, Time{});
    });
    ImportCounts& counts = outcome.counts;
    std::vector<VideoFile> files = labels.footage.files();
    for (const Placement* placement : placements) {
        VideoFile file = placement->file;
        const auto same = std::ranges::find(files, file.fingerprint, &VideoFile::fingerprint);
        if (same == files.end()) {
            // A new file takes the place of one that is gone, such as a re-encoding of it.
            counts.relinked += qint64(std::erase_if(files, [&](const VideoFile& old) {
                return !placement->published && old.offset == file.offset && !isAvailable(old);
            }));
            if (!placement->published || makeRoomFor(file, files, outcome)) {
                files.push_back(file);
                ++counts.files;
            }
            continue;
        }
        if (same->path != file.path && !isAvailable(*same)) {
            same->path = file.path;
            ++counts.relinked;
        }
        if (placement->offsetGiven && std::exchange(same->offset, file.offset) != file.offset) {
            ++counts.updated;
        }
    }
    labels.footage = Footage(std::move(files));
    placeWaitingKeys(labels);
}

} // namespace eagle
