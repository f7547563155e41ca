#pragma once

namespace eagle::model {

/// Serves the requests on the standard input until it closes.
[[noreturn]] void serve();

} // namespace eagle::model
