#pragma once

#include "core/domain/error.h"

#include <functional>
#include <vector>

namespace eagle {

/// Something to tell the user without stopping them.
struct Message {
    enum class Kind {
        Passing, ///< For the status bar.
        Refusal, ///< Why something cannot be done now, or a warning. For the banner, which clears
                 ///< itself.
        Done,    ///< For the banner, which clears itself.
        Notable, ///< For the banner, until it is closed or replaced.
        Failure,
    };

    Kind kind = Kind::Passing;
    QString text;
    std::vector<Notice> details; ///< For the drawer.
    QString remedy;              ///< A button's caption, and what it does.
    std::function<void()> onRemedy;
};

} // namespace eagle
