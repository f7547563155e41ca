#include "core/domain/footage.h"

#include "core/domain/error.h"

namespace eagle {
namespace {

constexpr Time frameWithoutFootage = 33'333us;

Time meanFrame(const VideoFile& file) {
    return file.frames.duration() / std::max(1, file.frames.count());
}

} // namespace

FrameTimes::FrameTimes(std::vector<Time> starts, Time end) : end_(end) {
    if (starts.empty() || starts.front() != 0s || end <= starts.back() || end > longestVideo ||
        std::ranges::adjacent_find(starts, std::greater_equal{}) != starts.end()) {
        throw Error(Text::tr("The frames' times are not in order."));
    }
    starts_ = std::make_shared<const std::vector<Time>>(std::move(starts));
}

std::span<const Time> FrameTimes::starts() const {
    return starts_ ? std::span<const Time>(*starts_) : std::span<const Time>();
}

FrameNumber FrameTimes::nearest(Time time) const {
    const auto all = starts();
    auto after = std::ranges::lower_bound(all, time);
    if (after != all.begin() && (after == all.end() || time - after[-1] <= *after - time)) {
        --after;
    }
    return {static_cast<int>(after - all.begin())};
}

Footage::Footage(std::vector<VideoFile> files) : files_(std::move(files)) {
    std::ranges::sort(files_, {}, &VideoFile::offset);
    const VideoFile* previous = nullptr;
    for (const VideoFile& file : files_) {
        if (previous && file.offset <= previous->offset + previous->frames.starts().back()) {
            throw Error(fill(Text::tr("It would overlap %1, which runs from %2 s to %3 s of the "
                                      "same video."),
                             previous->path, decimal(toSeconds(previous->offset), 6),
                             decimal(toSeconds(previous->range().end), 6)),
                        {file.path}, Text::tr("Give it another offset or another video id."));
        }
        firstFrames_.push_back(firstFrames_.back() + file.frames.count());
        previous = &file;
    }
}

bool Footage::sameFilesAs(const Footage& other) const {
    const auto identity = [](const VideoFile& file) {
        return std::tie(file.path, file.fingerprint, file.offset);
    };
    return std::ranges::equal(files_, other.files_, {}, identity, identity);
}

std::optional<FrameNumber> Footage::frameAt(Time time) const {
    const auto next = std::ranges::upper_bound(files_, time, {}, &VideoFile::offset);
    const auto index = next - files_.begin();
    std::optional<FrameNumber> frame;
    if (index > 0 && time < next[-1].range().end) {
        frame = next[-1].frames.nearest(time - next[-1].offset) + firstFrames_[index - 1];
    }
    if (next != files_.end()) {
        const Time rival = frame ? std::chrono::abs(time - timeOf(*frame)) : meanFrame(*next) / 2;
        if (next->offset - time < rival) {
            return FrameNumber{firstFrames_[index]};
        }
    }
    return frame;
}

Footage::Source Footage::sourceOf(FrameNumber frame) const {
    const auto index =
        std::ranges::upper_bound(firstFrames_, frame.value) - firstFrames_.begin() - 1;
    return {files_.at(index), frame - firstFrames_[index]};
}

Time Footage::timeOf(FrameNumber frame) const {
    const Source source = sourceOf(frame);
    return source.file.offset + source.file.frames.start(source.frame);
}

Time Footage::snap(Time time) const {
    const auto frame = frameAt(time);
    return frame ? timeOf(*frame) : time;
}

Time Footage::step(Time time, int frames) const {
    const int direction = frames < 0 ? -1 : 1;
    time = snap(time);
    for (; frames != 0; frames -= direction) {
        const auto frame = frameAt(time);
        if (!frame) {
            time = snap(time + direction * frameWithoutFootage);
            continue;
        }
        const Source source = sourceOf(*frame);
        const FrameNumber next = source.frame + direction;
        if (next.value < 0) {
            time = snap(time - meanFrame(source.file));
        } else if (next.value == source.file.frames.count()) {
            time = snap(source.file.range().end);
        } else {
            time = timeOf(*frame + direction);
        }
    }
    return time;
}

FrameNumber Footage::firstFrom(Time time) const {
    const auto next = std::ranges::upper_bound(files_, time, {}, &VideoFile::offset);
    return frameAt(time).value_or(FrameNumber{firstFrames_[next - files_.begin()]});
}

FrameRange Footage::framesIn(TimeRange range) const {
    return {firstFrom(range.start), firstFrom(range.end)};
}

std::vector<TimeRange> Footage::missingIn(TimeRange range) const {
    std::vector<TimeRange> missing;
    // A hole of less than a frame comes from a rounded offset or duration: no picture is lost in
    // it.
    Time slack{};
    for (const VideoFile& file : files_) {
        if (!file.range().overlaps(range)) {
            continue;
        }
        slack = meanFrame(file);
        if (file.offset - range.start >= slack) {
            missing.push_back({range.start, file.offset});
        }
        range.start = file.range().end;
    }
    if (!range.empty() && range.length() >= slack) {
        missing.push_back(range);
    }
    return missing;
}

} // namespace eagle
