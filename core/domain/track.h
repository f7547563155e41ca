#pragma once

#include "core/domain/id.h"
#include "core/domain/time.h"

#include <QList>
#include <QRectF>

namespace eagle {

/// A centre and a size, in 0 to 1 of the upright picture. A size of 0 means a centre alone.
struct Box {
    double x = 0;
    double y = 0;
    double w = 0;
    double h = 0;

    static Box of(const QRectF& rect) {
        return {rect.center().x(), rect.center().y(), rect.width(), rect.height()};
    }
    bool hasSize() const { return w > 0 && h > 0; }
    QPointF centre() const { return {x, y}; }
    QRectF rect() const { return {x - w / 2, y - h / 2, w, h}; }
    bool operator==(const Box&) const = default;
};

/// Where a key came from. Project files hold these numbers.
enum class Origin {
    Person = 0,       ///< Drawn or confirmed by a person. No automatic step overwrites it.
    Imported = 1,     ///< From a file, with nothing more known.
    Sparse = 2,       ///< From a source whose keys are too far apart to trust what lies between.
    Tracker = 3,      ///< A tracker's proposal.
    Interpolated = 4, ///< Keeps a position that used to lie between two keys.
    Guess = 5,        ///< The same between sparse keys: it holds the shape and proves nothing.
};

struct Key {
    Time time{};
    Box box;
    bool visible = true; ///< False opens a gap until the next key, and `box` means nothing.
    bool occluded = false;
    Origin origin = Origin::Person;

    bool operator==(const Key&) const = default;
};

/// A key that was labelled by frame number and waits for the video that gives it a time.
struct WaitingKey {
    FrameNumber frame;
    Key key;

    bool operator==(const WaitingKey&) const = default;
};

/// One object through a video: linear between keys, still before a gap, ending at its last key.
struct Track {
    TrackId id;
    QString name; ///< The id that people see, kept from the file. Unique within the video.
    QString label;
    bool locked = false;
    bool hidden = false;       ///< Not drawn on the video. It still counts everywhere else.
    QList<Key> keys;           ///< In strictly rising time.
    QList<WaitingKey> waiting; ///< In strictly rising frames.

    bool operator==(const Track&) const = default;
};

} // namespace eagle
