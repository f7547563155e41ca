#include "core/workflows/import_frames.h"

#include "core/media/video_index.h"
#include "core/workflows/frame_folders.h"

namespace eagle {

std::optional<double> FoundFrames::rateOf(const FrameFolder& folder, Met met) const {
    const bool insisted = fps_ && met == Met::Alone;
    for (const FileEntry& entry : known_) {
        const auto known = FrameFolder::of(folder.path, entry.fingerprint);
        // The same folder again, or one that has moved, keeps its rate.
        if (known && known->series == folder.series && known->fingerprint() == entry.fingerprint &&
            (entry.path == folder.path || !hasContent(entry.path, entry.fingerprint))) {
            if (insisted && known->rate != fps_) {
                throw Error(fill(Text::tr("It is the video “%1” already, at %2 frames a second."),
                                 entry.videoName, *known->rate),
                            {folder.path},
                            Text::tr("To change the rate, undo that import or remove the video."));
            }
            return known->rate;
        }
    }
    const auto stated = statedRateOf(folder);
    return stated && !insisted ? stated : fps_;
}

bool FoundFrames::consider(const FolderListing& listing, Met met) {
    if (taken_.contains(listing.path)) {
        return true;
    }
    // A handful counts only where it is all that the user can have meant, or has a stated rate.
    const bool meant = met != Met::Passing && listing.files.empty() && listing.folders.empty();
    const bool plenty = std::ssize(listing.pictures) >= fewestFrames;
    try {
        const auto series = seriesIn(listing, meant || !plenty ? 2 : fewestFrames);
        if (!series) {
            return false;
        }
        FrameFolder folder{listing.path, *series};
        if (!plenty && !(meant && fps_) && !statedRateOf(folder)) {
            return false;
        }
        folder.rate = rateOf(folder, met);
        if (!folder.rate) {
            withoutRate_ << listing.path;
            throw RateNeeded({listing.path});
        }
        taken_.emplace(listing.path, std::move(folder));
        return true;
    } catch (const Error& error) {
        if (plenty || (meant && fps_)) {
            refused_.emplace(listing.path, error.notice());
        }
        return false;
    }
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
    notices.reserve(byReason.size());
    for (const auto& [what, alike] : byReason) {
        notices.push_back({alike.size() == 1 ? fill(Text::tr("Left out. %1"), what)
                                             : fill(Text::tr("Left out, with %1 more like it. %2"),
                                                    alike.size() - 1, what),
                           alike.front()->place, alike.front()->advice});
    }
    return notices;
}

} // namespace eagle
