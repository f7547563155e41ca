#pragma once

#include <sstream>
#include <stdexcept>

namespace eagle::model {

/// The engine's one error type: whole sentences that say what failed, where, and what to do.
class Failure : public std::runtime_error {
public:
    template <typename... Parts>
    explicit Failure(const Parts&... parts) : std::runtime_error(joined(parts...)) {}

    template <typename... Parts>
    static std::string joined(const Parts&... parts) {
        std::ostringstream text;
        (text << ... << parts);
        return text.str();
    }
};

} // namespace eagle::model
