#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace kernelarium {

/// Named attempts to use a driver, any of which might crash it. Each is made once, and not at all if its answer has
/// been filled in, so another process can make them in this one's place.
struct DriverChecks {
    /// Why the attempt fails; nothing if it succeeds.
    const std::optional<std::string>& obstacle(const std::string& name, const std::function<void()>& attempt);
    /// These two make no attempt.
    std::optional<std::string> known_obstacle(std::string_view name) const;
    bool has_passed(std::string_view name) const { return answers.contains(name) && !known_obstacle(name); }

    std::map<std::string, std::optional<std::string>, std::less<>> answers;
    /// Called with the name before each attempt, and with an empty one after it.
    std::function<void(const DriverChecks&, const std::string& name)> on_progress;
};

} // namespace kernelarium
