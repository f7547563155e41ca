#pragma once

#include "core/domain/action.h"
#include "core/domain/track.h"

#include <QImage>

#include <memory>

namespace eagle {

/// Something wrong that has been put into the demo's tracks on purpose.
struct PlantedFault {
    enum class Kind { Drift, Swap, Jump, Dropout };

    Kind kind = Kind::Drift;
    QString track; ///< Its visible id. For a swap, the left hand's.
    QString label;
    TimeRange range;
};

/// A first-person kitchen video drawn by code, with labels that are known to be true. The seed
/// picks the vegetables, the colours, the order of the chores and their timing.
class Kitchen {
public:
    static constexpr int framesPerSecond = 30;
    static constexpr QSize size{960, 540};

    Kitchen(std::uint32_t seed, Time duration);
    ~Kitchen();

    int frameCount() const;
    static Time timeOf(int frame) { return fromSeconds(double(frame) / framesPerSecond); }
    /// May be called from several threads at once.
    QImage draw(int frame) const;

    QList<Action> actions() const;
    /// Boxes as drawn, thinned to keys, marked as a tracker's.
    QList<Track> trueTracks() const;

private:
    struct Scene;
    std::unique_ptr<Scene> scene_;
};

/// Spoils the kitchen's true tracks as automatic trackers do: in every minute a drift, a jump and a
/// dropout, and once, a swap of the two hands.
std::vector<PlantedFault> plantFaults(QList<Track>& tracks, Time duration, std::uint32_t seed);

} // namespace eagle
