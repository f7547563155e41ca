#include "core/tracks/retracking.h"

#include "core/domain/error.h"
#include "core/tracks/corrections.h"
#include "core/tracks/interpolation.h"
#include "core/tracks/quick_tracker.h"
#include "core/tracks/thinning.h"

#include <map>

namespace eagle {
namespace {

/// The tracker waits this long for a lost object before it gives up.
constexpr Time patience = 1s;
/// A centre alone is followed by the patch of this size around it.
constexpr double patchAroundCentre = 0.12;

class Retracker {
public:
    Retracker(const Footage& footage, FrameRange frames, const FramePictures& pictures,
              const Progress& progress)
        : footage_(footage), frames_(frames), pictures_(pictures), progress_(progress),
          boxes_(frames.length()) {}

    /// Fills the frames between two anchors, either of which may be absent.
    void fill(FrameRange open, const Key* before, const Key* after) {
        if (open.empty() || (before && !before->visible)) {
            return;
        }
        const bool target = after && after->visible;
        if (before) {
            const auto arrival = run(*before, open.start - 1, open.end - (target ? 0 : 1));
            if (!target) {
                return;
            }
            if (arrival && meets(*arrival, after->box)) {
                spread(*arrival, after->box, open);
                return;
            }
        }
        if (!target) {
            return;
        }
        const std::vector forward(&at(open.start), &at(open.start) + open.length());
        std::fill_n(&at(open.start), open.length(), std::nullopt);
        run(*after, open.end, open.start);
        // The two ways disagree somewhere, so each is trusted on the half nearer to its own key.
        for (int i = 0; i < open.length(); ++i) {
            if (forward[i] && (i < open.length() / 2 || !at(open.start + i))) {
                at(open.start + i) = forward[i];
            }
        }
    }

    std::optional<Box>& at(FrameNumber frame) { return boxes_[frame - frames_.start]; }

private:
    static bool meets(const Box& arrival, const Box& key) {
        return arrival.hasSize() && key.hasSize()
                   ? overlapOverUnion(arrival, key) > 0.3
                   : std::hypot(arrival.x - key.x, arrival.y - key.y) < patchAroundCentre / 2;
    }

    /// Drift builds up frame by frame, so it is taken out the same way.
    void spread(const Box& arrival, const Box& key, FrameRange open) {
        for (FrameNumber frame = open.start; frame < open.end; ++frame) {
            if (auto& box = at(frame)) {
                const double share = double(frame - open.start + 1) / (open.length() + 1);
                box->x = std::clamp(box->x + share * (key.x - arrival.x), 0.0, 1.0);
                box->y = std::clamp(box->y + share * (key.y - arrival.y), 0.0, 1.0);
                if (arrival.hasSize() && key.hasSize()) {
                    box->w *= std::pow(key.w / arrival.w, share);
                    box->h *= std::pow(key.h / arrival.h, share);
                    box = Box::of(box->rect() & QRectF(0, 0, 1, 1));
                }
            }
        }
    }

    /// Returns the box on frame `to`, if the tracker got there.
    std::optional<Box> run(const Key& anchor, FrameNumber from, FrameNumber to) {
        const bool sized = anchor.box.hasSize();
        QuickTracker tracker(pictures_(from), sized ? anchor.box
                                                    : Box{anchor.box.x, anchor.box.y,
                                                          patchAroundCentre, patchAroundCentre});
        const int direction = to > from ? 1 : -1;
        Time lastSeen = footage_.timeOf(from);
        std::optional<Box> box;
        for (FrameNumber frame = from; frame != to;) {
            frame = frame + direction;
            progress_.report(++done_, frames_.length());
            if (std::chrono::abs(footage_.timeOf(frame) - lastSeen) > patience) {
                return std::nullopt;
            }
            box = tracker.follow(pictures_(frame));
            if (box) {
                lastSeen = footage_.timeOf(frame);
                box = sized ? *box : Box{box->x, box->y};
            }
            at(frame) = box;
        }
        return box;
    }

    const Footage& footage_;
    FrameRange frames_;
    const FramePictures& pictures_;
    const Progress& progress_;
    std::vector<std::optional<Box>> boxes_;
    int done_ = 0;
};

bool stays(const Key& key, const RetrackOptions& options) {
    return key.origin == Origin::Person || key.origin == Origin::Sparse ||
           (key.origin == Origin::Imported && !options.replaceImported);
}

/// The keys that stay, by frame; failing a box among them, the first box of the range.
std::map<FrameNumber, Key> anchorsOf(const Track& track, const Footage& footage, FrameRange frames,
                                     const RetrackOptions& options) {
    std::map<FrameNumber, Key> anchors;
    std::optional<std::pair<FrameNumber, Key>> firstBox;
    for (FrameNumber frame = frames.start; frame < frames.end; ++frame) {
        const Time time = footage.timeOf(frame);
        if (const Key* key = keyAt(track, time, footage); key && stays(*key, options)) {
            anchors[frame] = *key;
        } else if (!firstBox) {
            if (const auto at = positionAt(track, time, footage); at && !at->guess) {
                firstBox = {frame, {time, at->box, true, at->occluded, at->origin}};
            }
        }
    }
    if (std::ranges::none_of(anchors, [](const auto& anchor) { return anchor.second.visible; })) {
        if (!firstBox) {
            throw Error(fill(Text::tr("“%1” has no box in this range to follow."), track.label), {},
                        Text::tr("Draw or correct its box on one frame of the range first."));
        }
        anchors.insert(*firstBox);
    }
    return anchors;
}

} // namespace

Retracked retrack(const Track& track, const Footage& footage, const RetrackOptions& options,
                  const FramePictures& pictures, const Progress& progress) {
    requireUnlocked(track);
    const FrameRange frames = footage.framesIn(options.range);
    if (frames.empty()) {
        throw Error(Text::tr("There is no footage in this range to follow the object on."), {},
                    Text::tr("Import the video, or choose a range that has footage."));
    }
    const auto anchors = anchorsOf(track, footage, frames, options);

    Retracker retracker(footage, frames, pictures, progress);
    const Key* before = nullptr;
    FrameNumber open = frames.start;
    for (const auto& [frame, key] : anchors) {
        retracker.fill({open, frame}, before, &key);
        before = &key;
        open = frame + 1;
    }
    retracker.fill({open, frames.end}, before, nullptr);

    Retracked result{track};
    // Each file's stretch is replaced by itself, so that labels between two excerpts stay.
    for (const VideoFile& file : footage.files()) {
        const FrameRange part = footage.framesIn(file.range()).clampedTo(frames);
        if (part.empty()) {
            continue;
        }
        const TimeRange range{footage.timeOf(part.start),
                              footage.step(footage.timeOf(part.end - 1), 1)};
        std::vector<Key> keys;
        std::vector<bool> anchored;
        bool meantGap = false;
        for (FrameNumber frame = part.start; frame < part.end; ++frame) {
            const Time time = footage.timeOf(frame);
            const auto anchor = anchors.find(frame);
            const auto old = positionAt(track, time, footage);
            // Where the line to a key outside the range starts on its first or last frame, that
            // frame keeps its box: the frames outside then need no new key to stay as they were.
            const auto holdsLine = [&](int direction) {
                const auto outside = positionAt(track, footage.step(time, direction), footage);
                return old && outside && !outside->onKey;
            };
            const bool edge =
                (frame == part.start && holdsLine(-1)) || (frame == part.end - 1 && holdsLine(1));
            if (anchor != anchors.end()) {
                keys.push_back(anchor->second);
                meantGap = !anchor->second.visible;
                result.keptImported += anchor->second.origin == Origin::Imported ? 1 : 0;
            } else if (edge) {
                keys.push_back({time, old->box, true, old->occluded, old->origin});
            } else if (const auto& box = retracker.at(frame)) {
                keys.push_back({time, *box, true, old && old->occluded, Origin::Tracker});
                ++result.followed;
            } else {
                const Time next = footage.step(time, 1);
                if (!meantGap && !result.lost.empty() && result.lost.back().end == time) {
                    result.lost.back().end = next;
                } else if (!meantGap) {
                    result.lost.push_back({time, next});
                }
                if (keys.empty() || !keys.back().visible) {
                    continue;
                }
                keys.push_back({.time = time, .visible = false, .origin = Origin::Tracker});
            }
            anchored.push_back(anchor != anchors.end() || edge);
        }
        const auto mustKeep = [&](std::size_t i) { return anchored[i]; };
        replaceRange(result.track, range, thinned(keys, thinningTolerance / 2, mustKeep), footage);
    }
    return result;
}

} // namespace eagle
