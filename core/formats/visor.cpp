#include "core/formats/visor.h"

#include "core/domain/names.h"
#include "core/formats/datasets.h"
#include "core/formats/json_stream.h"
#include "core/formats/table_formats.h"
#include "core/tracks/thinning.h"

#include <QDir>
#include <QRegularExpression>

#include <cmath>

namespace eagle {
namespace {

constexpr QSizeF sparseSize(1920, 1080);
constexpr QSizeF denseSize(854, 480);
/// Dense frames further apart than this belong to different runs, with nothing known in between.
constexpr int longestDenseStep = 12;

struct Mask {
    QString name;
    QRectF bounds; ///< In pixels.
    bool drawn = true;
};

struct LabelledVideo {
    bool dense = false;
    std::map<int, std::vector<Mask>> frames;
};

/// "P01_01_frame_0000000140.jpg" gives P01_01 and 140.
std::optional<std::pair<QString, int>> parseFrameName(std::string_view name) {
    static const QRegularExpression pattern(R"(([^/]+)_frame_0*([1-9]\d{0,6})\.\w+$)");
    const auto match = pattern.match(QString::fromUtf8(name.data(), qsizetype(name.size())));
    return match.hasMatch() ? std::optional(std::pair(match.captured(1), match.captured(2).toInt()))
                            : std::nullopt;
}

class MaskCollector : public JsonListener {
public:
    explicit MaskCollector(LabelFile& file) : file_(file) {}

    std::map<QString, LabelledVideo> videos;

    // Paths run: video_annotations, [], annotations, [], segments, [], [], [].
    void text(Path path, std::string_view value) override {
        if (path.size() == 4 && path[2] == "image") {
            if (path[3] == "name") {
                image_ = value;
            }
            dense_ = dense_ || path[3].starts_with("interpolation");
        } else if (path.size() == 5 && path[4] == "name") {
            const QString name = QString::fromUtf8(value.data(), qsizetype(value.size())).trimmed();
            mask_.name = *names_.insert(name);
        }
    }

    void number(Path path, double value) override {
        if (path.size() >= 7 && path[4] == "segments") {
            auto& [low, high] = extent_[coordinates_++ % 2];
            low = std::min(low, value);
            high = std::max(high, value);
        } else if (path.size() == 5 && path[4] == "type") {
            mask_.drawn = value != 0;
        } else if (path.size() == 4 && path[3].starts_with("interpolation")) {
            dense_ = true;
        }
    }

    void end(Path path) override {
        if (path.size() == 4 && path[2] == "annotations") {
            mask_.bounds = QRectF(QPointF(extent_[0].first, extent_[1].first),
                                  QPointF(extent_[0].second, extent_[1].second));
            masks_.push_back(std::exchange(mask_, {}));
            extent_ = {nothing, nothing};
            coordinates_ = 0;
        } else if (path.size() == 2 && path[0] == "video_annotations") {
            endFrame();
        }
    }

private:
    static constexpr std::pair nothing{1e9, -1e9};

    void endFrame() {
        const QString image = QString::fromStdString(image_).left(80);
        if (const auto frame = parseFrameName(image_)) {
            const auto empty = std::erase_if(masks_, [](const Mask& mask) {
                return mask.name.isEmpty() || mask.bounds.width() < 0 || mask.bounds.height() < 0;
            });
            // In dense files an empty mask only means that the object is hidden on that frame.
            for (std::size_t i = 0; i < empty && !dense_; ++i) {
                noteOddRow(file_,
                           {fill(Text::tr("A mask in %1 has no name or no outline."), image)});
            }
            LabelledVideo& video = videos[frame->first];
            video.dense = video.dense || dense_;
            // Where two dense runs meet, their shared frame is listed twice.
            std::vector<Mask>& known = video.frames[frame->second];
            std::erase_if(masks_, [&](const Mask& mask) {
                return std::ranges::count(known, mask.name, &Mask::name) > 0;
            });
            known.insert(known.end(), masks_.begin(), masks_.end());
        } else {
            noteOddRow(file_,
                       {fill(Text::tr("The image name “%1” gives no video and frame."), image)});
        }
        masks_.clear();
        image_.clear();
        dense_ = false;
    }

    LabelFile& file_;
    QSet<QString> names_;
    std::string image_;
    bool dense_ = false;
    Mask mask_;
    std::vector<Mask> masks_;
    std::array<std::pair<double, double>, 2> extent_{nothing, nothing};
    std::size_t coordinates_ = 0;
};

/// Frame numbers count at 60 a second, or 50 for the videos of the extension (Pxx_1yy), whatever
/// the video's real rate. Official times win, and shift the frames near them.
Time timeOfFrame(const QString& video, int frame, const FrameClock& clock) {
    const double rate = video.section('_', 1, 1).size() == 3 ? 50 : 60;
    const auto official = clock.find(video);
    if (official == clock.end()) {
        return fromSeconds((frame - 1) / rate);
    }
    const auto& times = official->second;
    const auto after = times.lower_bound(frame);
    if (after == times.begin() || after == times.end()) {
        const auto& [known, time] = after == times.begin() ? *after : *times.rbegin();
        return std::max(Time{}, time + fromSeconds((frame - known) / rate));
    }
    const auto before = std::prev(after);
    return before->second + (after->second - before->second) * (frame - before->first) /
                                (after->first - before->first);
}

struct GrowingTrack {
    std::vector<Key> keys;
    std::vector<bool> drawn;
    Box last;
    int lastFrame = 0;
};

/// Masks have no identity across frames, only a name. Where a name occurs twice in a frame, each
/// mask goes to the track that was last nearest to it.
void placeMasks(std::vector<GrowingTrack>& tracks, std::vector<std::pair<Key, bool>> masks,
                int frame) {
    while (!masks.empty()) {
        auto mask = masks.begin();
        GrowingTrack* owner = nullptr;
        double nearest = 9;
        for (auto each = masks.begin(); each != masks.end(); ++each) {
            for (GrowingTrack& track : tracks) {
                const double distance =
                    std::hypot(track.last.x - each->first.box.x, track.last.y - each->first.box.y);
                if (track.lastFrame != frame && distance < nearest) {
                    std::tie(nearest, mask, owner) = std::tuple(distance, each, &track);
                }
            }
        }
        GrowingTrack& track = owner ? *owner : tracks.emplace_back();
        track.keys.push_back(mask->first);
        track.drawn.push_back(mask->second);
        track.last = mask->first.box;
        track.lastFrame = frame;
        masks.erase(mask);
    }
}

void addTracks(LabelFile& file, const QString& name, const LabelledVideo& video,
               const FrameClock& clock) {
    const QSizeF size = video.dense ? denseSize : sparseSize;
    const Origin origin = video.dense ? Origin::Imported : Origin::Sparse;
    std::map<QString, std::vector<GrowingTrack>> byLabel;
    const auto closeAllBut = [&](int frame, Time time) {
        for (auto& [label, tracks] : byLabel) {
            for (GrowingTrack& track : tracks) {
                if (track.lastFrame != frame && track.keys.back().visible &&
                    time > track.keys.back().time) {
                    track.keys.push_back({.time = time, .visible = false, .origin = origin});
                    track.drawn.push_back(false);
                }
            }
        }
    };
    int previous = 0;
    Time previousTime{-1};
    for (const auto& [frame, masks] : video.frames) {
        const Time time = timeOfFrame(name, frame, clock);
        if (time <= previousTime || time > longestVideo) {
            noteOddRow(file,
                       {fill(Text::tr("Frame %1 of %2 has no time of its own."), frame, name)});
            continue;
        }
        if (video.dense && frame - previous > longestDenseStep) {
            closeAllBut(0, timeOfFrame(name, previous + 1, clock));
        }
        std::map<QString, std::vector<std::pair<Key, bool>>> named;
        for (const Mask& mask : masks) {
            const auto corner = [&](QPointF p) {
                return QPointF(std::clamp(p.x() / size.width(), 0.0, 1.0),
                               std::clamp(p.y() / size.height(), 0.0, 1.0));
            };
            const Box box =
                Box::of({corner(mask.bounds.topLeft()), corner(mask.bounds.bottomRight())});
            named[mask.name].emplace_back(Key{time, box, true, false, origin}, mask.drawn);
        }
        for (auto& [label, keys] : named) {
            placeMasks(byLabel[label], std::move(keys), frame);
        }
        closeAllBut(frame, time);
        previous = frame;
        previousTime = time;
    }
    for (const auto& [label, tracks] : byLabel) {
        int number = 0;
        for (const GrowingTrack& track : tracks) {
            TrackRows& rows = file.tracks.emplace_back(
                name, ++number == 1 ? label : fill(QString("%1#%2"), label, number),
                QStringList{label});
            const auto drawn = [&](std::size_t i) { return !video.dense || track.drawn[i]; };
            for (const Key& key : thinned(track.keys, thinningTolerance, drawn)) {
                rows.keys.push_back({key});
            }
        }
    }
}

} // namespace

void readVisor(LabelFile& file, const ReadOptions& options, const Progress& progress) {
    MaskCollector collector(file);
    streamJson(file.path, collector, progress);
    if (collector.videos.empty()) {
        throw Error(Text::tr("It holds no VISOR frames."), {file.path},
                    Text::tr("Choose a file such as P01_01.json or P01_01_interpolations.zip."));
    }
    file.source = epicSource;
    file.split = parseSplit(QFileInfo(file.path).absoluteDir().dirName()).value_or(Split::None);
    file.wholeTracks = true;
    for (const auto& [name, video] : collector.videos) {
        file.format = video.dense ? "visor-dense" : "visor";
        file.videos.push_back(epicVideo(name));
        addTracks(file, name, video, options.visorClock);
    }
}

FrameClock readVisorTimestamps(const QString& path, const Progress& progress) {
    struct Collector : JsonListener {
        FrameClock clock;
        void text(Path, std::string_view) override {}
        void end(Path) override {}
        void number(Path path, double seconds) override {
            if (path.size() == 2 && path[0] == "timestamps" && seconds >= 0 &&
                seconds <= toSeconds(longestVideo)) {
                if (const auto frame = parseFrameName(path[1])) {
                    clock[frame->first][frame->second] = fromSeconds(seconds);
                }
            }
        }
    } collector;
    streamJson(path, collector, progress);
    return collector.clock;
}

} // namespace eagle
