#include "engine/gpu/interop/checks.hpp"

#include "engine/gpu/compute/failure.hpp"

namespace kernelarium {

const std::optional<std::string>& DriverChecks::obstacle(const std::string& name,
                                                         const std::function<void()>& attempt) {
    if (answers.contains(name)) {
        return answers.at(name);
    }
    const auto report = [this](const std::string& under_way) {
        if (on_progress) {
            on_progress(*this, under_way);
        }
    };
    report(name);
    try {
        attempt();
        answers[name] = std::nullopt;
    } catch (const std::exception& failure) {
        answers[name] = describe_failure(failure);
    }
    report("");
    return answers.at(name);
}

std::optional<std::string> DriverChecks::known_obstacle(std::string_view name) const {
    const auto found = answers.find(name);
    return found != answers.end() ? found->second : std::nullopt;
}

} // namespace kernelarium
