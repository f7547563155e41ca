#include "core/tracks/thinning.h"

#include "core/tracks/interpolation.h"

#include <cmath>

namespace eagle {
namespace {

bool lineFits(std::span<const Key> run, double tolerance) {
    const Key& from = run.front();
    const Key& to = run.back();
    return std::ranges::all_of(run, [&](const Key& key) {
        const Box line = between(from.box, to.box,
                                 toSeconds(key.time - from.time) / toSeconds(to.time - from.time));
        return std::abs(line.x - key.box.x) + std::abs(line.w - key.box.w) / 2 <= tolerance &&
               std::abs(line.y - key.box.y) + std::abs(line.h - key.box.h) / 2 <= tolerance;
    });
}

} // namespace

QList<Key> thinned(std::span<const Key> keys, double tolerance,
                   const std::function<bool(std::size_t)>& mustKeep) {
    const auto fixed = [&](std::size_t i) {
        return i + 1 == keys.size() || !keys[i].visible || !keys[i + 1].visible ||
               !keys[i - 1].visible || keys[i].occluded != keys[i - 1].occluded ||
               (mustKeep && mustKeep(i));
    };
    QList<Key> kept;
    for (std::size_t from = 0; from < keys.size();) {
        kept << keys[from];
        // One noisy frame may spoil a short line and fit a longer one, so try the whole second.
        std::size_t best = from + 1;
        for (std::size_t to = best; to + 1 < keys.size() && !fixed(to) &&
                                    keys[to + 1].time - keys[from].time <= 2 * trustedReach;) {
            ++to;
            if (lineFits(keys.subspan(from, to - from + 1), tolerance)) {
                best = to;
            }
        }
        from = best;
    }
    return kept;
}

} // namespace eagle
