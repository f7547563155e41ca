#include "core/workflows/import_frames.h"

#include "core/formats/registry.h"
#include "core/media/video_index.h"
#include "core/workflows/frame_folders.h"
#include "core/workflows/import_files.h"

namespace eagle {

FoundFrames::FoundFrames(const std::vector<FileEntry>& known, std::optional<double> fps)
    : fps_(fps) {
    for (const FileEntry& entry : known) {
        if (const auto folder = FrameFolder::of(entry.path, entry.fingerprint)) {
            known_.emplace_back(entry, *folder);
        }
    }
}

std::optional<FrameFolder> FoundFrames::knownAs(const FrameFolder& folder, Met met) const {
    QHash<QString, QString> read;
    for (const auto& [entry, earlier] : known_) {
        if (earlier.series != folder.series) {
            continue;
        }
        // The same folder again, or one that has moved.
        FrameFolder known = earlier;
        known.path = folder.path;
        if (known.isThere(read) && (entry.path == folder.path || !earlier.isThere())) {
            if (met == Met::Alone && fps_ && known.rate != fps_) {
                throw Error(fill(Text::tr("It is the video “%1” already, at %2 frames a second."),
                                 entry.videoName, *known.rate),
                            {folder.path},
                            Text::tr("To change the rate, undo that import or remove the video."));
            }
            return known;
        }
    }
    return std::nullopt;
}

FrameFolder FoundFrames::described(FrameFolder folder, Met met) {
    if (auto known = knownAs(folder, met)) {
        folder = std::move(*known);
    } else {
        const auto stated = statedRateOf(folder);
        folder.rate = fps_ && (met == Met::Alone || !stated) ? fps_ : stated;
        folder.sample();
    }
    if (fps_ && folder.rate != fps_) {
        withOwnRate_ << folder.path;
    }
    return folder;
}

bool FoundFrames::consider(const FolderListing& listing, Met met) {
    if (taken_.contains(listing.path)) {
        return true;
    }
    // A handful counts only where it is all that the user can have meant, or has a stated rate.
    const bool meant = met != Met::Passing && listing.folders.empty() &&
                       std::ranges::none_of(listing.files, [](const QString& path) {
                           return hasSuffix(path, videoSuffixes() + labelSuffixes());
                       });
    const bool plenty = std::ssize(listing.pictures) >= fewestFrames;
    try {
        const auto series = seriesIn(listing, meant || !plenty ? 2 : fewestFrames);
        if (series && (meant || plenty || statedRateOf({listing.path, *series}))) {
            taken_.emplace(listing.path, described({listing.path, *series}, met));
        }
    } catch (const RateNeeded& need) {
        withoutRate_ << listing.path;
        refused_.emplace(listing.path, need.notice());
    } catch (const Error& error) {
        if (meant || plenty) {
            refused_.emplace(listing.path, error.notice());
        }
    }
    return taken_.contains(listing.path);
}

const FrameFolder* FoundFrames::find(const QString& path) const {
    const auto found = taken_.find(path);
    return found == taken_.end() ? nullptr : &found->second;
}

void FoundFrames::throwRefusalUnder(const QString& tree) const {
    const auto isUnder = [&](const QString& path) { return (path + '/').startsWith(tree + '/'); };
    if (std::ranges::any_of(withoutRate_, isUnder)) {
        throw RateNeeded(withoutRate_);
    }
    for (const auto& [path, refusal] : refused_) {
        if (isUnder(path)) {
            throw Error(refusal.what, refusal.place, refusal.advice);
        }
    }
}

std::vector<Notice> FoundFrames::notices() const {
    std::map<QString, std::vector<const Notice*>> byReason;
    for (const auto& [path, refusal] : refused_) {
        byReason[refusal.what].push_back(&refusal);
    }
    std::vector<Notice> notices;
    notices.reserve(byReason.size() + 1);
    for (const auto& [what, alike] : byReason) {
        notices.push_back({alike.size() == 1 ? fill(Text::tr("Left out. %1"), what)
                                             : fill(Text::tr("Left out, with %1 more like it. %2"),
                                                    alike.size() - 1, what),
                           alike.front()->place, alike.front()->advice});
    }
    if (!withOwnRate_.empty()) {
        notices.push_back({fill(Text::tr("Folders whose rate is known keep it, such as this one: "
                                         "%1 frames a second, not %2."),
                                *find(withOwnRate_.front())->rate, *fps_),
                           {withOwnRate_.front()}});
    }
    return notices;
}

} // namespace eagle
