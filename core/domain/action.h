#pragma once

#include "core/domain/id.h"
#include "core/domain/time.h"

namespace eagle {

/// Something that the camera's wearer does, such as "open drawer".
struct Action {
    ActionId id;
    QString name; ///< The id that people see, kept from the file.
    TimeRange range;
    QString text;

    bool operator==(const Action&) const = default;
};

} // namespace eagle
