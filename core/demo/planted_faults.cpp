#include "core/demo/kitchen.h"
#include "core/tracks/corrections.h"
#include "core/tracks/interpolation.h"
#include "core/tracks/thinning.h"

namespace eagle {
namespace {

Footage footageOf(Time duration) {
    std::vector<Time> starts;
    for (int frame = 0; Kitchen::timeOf(frame) < duration; ++frame) {
        starts.push_back(Kitchen::timeOf(frame));
    }
    return Footage({{.frames = {std::move(starts), duration}}});
}

bool wellInView(const Track& track, TimeRange range, const Footage& footage) {
    for (Time time = range.start - 200ms; time <= range.end + 200ms; time += 100ms) {
        const auto position = positionAt(track, time, footage);
        if (!position || !QRectF(0.02, 0.02, 0.96, 0.96).contains(position->box.rect()) ||
            position->box.w > 0.27) {
            return false;
        }
    }
    return true;
}

void spoil(Track& track, const PlantedFault& fault, const Footage& footage) {
    std::vector<Key> keys;
    const FrameRange frames = footage.framesIn(fault.range);
    const Box first = positionAt(track, fault.range.start, footage)->box;
    const QPointF away(first.x > 0.5 ? -0.2 : 0.2, first.y > 0.5 ? -0.14 : 0.14);
    for (FrameNumber frame = frames.start;
         frame < frames.end && fault.kind != PlantedFault::Kind::Dropout; ++frame) {
        const QPointF error = fault.kind == PlantedFault::Kind::Jump
                                  ? away
                                  : away * (frame - frames.start) / frames.length();
        const QRectF box =
            positionAt(track, footage.timeOf(frame), footage)->box.rect().translated(error) &
            QRectF(0, 0, 1, 1);
        keys.push_back({footage.timeOf(frame), Box::of(box), true, false, Origin::Tracker});
    }
    replaceRange(track, fault.range, thinned(keys, thinningTolerance), footage);
}

} // namespace

std::vector<PlantedFault> plantFaults(QList<Track>& tracks, Time duration, std::uint32_t seed) {
    using Kind = PlantedFault::Kind;
    const Footage footage = footageOf(duration);
    QRandomGenerator random(seed + 13);
    std::vector<PlantedFault> faults;
    for (Time minute{}; minute < duration; minute += 1min) {
        for (const auto& [kind, clipStart, length] : {std::tuple(Kind::Drift, 0s, 3000ms),
                                                      {Kind::Jump, 32s, 1000ms},
                                                      {Kind::Dropout, 48s, 1500ms}}) {
            for (int attempt = 0; attempt < 400 && tracks.size() > 2; ++attempt) {
                Track& track = tracks[2 + random.bounded(int(tracks.size()) - 2)];
                const Time start = minute + clipStart + 1s +
                                   500ms * random.bounded(kind == Kind::Dropout ? 16 : 22);
                if (const PlantedFault fault{
                        kind, track.name, track.label, {start, start + length}};
                    fault.range.end + 1s < duration && wellInView(track, fault.range, footage)) {
                    spoil(track, fault, footage);
                    faults.push_back(fault);
                    break;
                }
            }
        }
    }
    if (const Time start = 20s + 1s * random.bounded(6); start + 1s < duration) {
        swapFrom(tracks[0], tracks[1], start, footage);
        faults.push_back({Kind::Swap, tracks[0].name, tracks[0].label, {start, duration}});
    }
    std::ranges::sort(faults, {}, [](const PlantedFault& fault) { return fault.range.start; });
    return faults;
}

} // namespace eagle
