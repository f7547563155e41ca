#include "core/domain/time.h"

#include <cmath>

namespace eagle {

Time fromSeconds(double seconds) {
    return Time(std::llround(seconds * 1e6));
}

QString secondsText(Time time) {
    return QString::number(toSeconds(time), 'f', 6);
}

QString clockText(Time time) {
    const std::chrono::hh_mm_ss clock(std::chrono::round<std::chrono::milliseconds>(time));
    const QString minutes =
        QString::asprintf("%02d:%02d.%03d", int(clock.minutes().count()),
                          int(clock.seconds().count()), int(clock.subseconds().count()));
    return clock.hours() > 0h ? QString::number(clock.hours().count()) + ':' + minutes : minutes;
}

} // namespace eagle
