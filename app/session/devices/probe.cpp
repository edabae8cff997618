#include "app/session/devices/probe.hpp"

#include "app/session/json.hpp"
#include "engine/platform/process.hpp"

#include <csignal>
#include <cstring>

namespace kernelarium {

std::optional<Findings> Findings::load(const Path& path) {
    try {
        const Json json = Json::parse(read_file(path, 1 << 20));
        Findings findings{.under_way = json.at("under_way"),
                          .speed = {json.at("bytes_per_second"), json.at("operations_per_second")},
                          .has_crashed = json.at("has_crashed")};
        for (const auto& [name, obstacle] : json.at("obstacles").items()) {
            findings.checks.answers[name] =
                obstacle.is_null() ? std::nullopt : std::optional(obstacle.get<std::string>());
        }
        return findings;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void Findings::save(const Path& path) const {
    Json obstacles = Json::object();
    for (const auto& [name, obstacle] : checks.answers) {
        obstacles[name] = obstacle ? Json(*obstacle) : Json();
    }
    write_json(path, {{"obstacles", obstacles},
                      {"under_way", under_way},
                      {"has_crashed", has_crashed},
                      {"bytes_per_second", speed.bytes_per_second},
                      {"operations_per_second", speed.operations_per_second}});
}

std::optional<std::string> Probe::run_apart() const {
    constexpr int first_signal_status = 128;
    std::vector<std::string> words{"/proc/self/exe", "probe"};
    if (!drivers.empty()) {
        words.insert(words.end(), {"--drivers", drivers});
    }
    if (device) {
        words.insert(words.end(), {"--index", std::to_string(*device), "--findings", findings});
    }
    if (in_window) {
        words.emplace_back("--window");
    }
    Process child(words);
    const int status = child.wait("Trying the OpenCL drivers");
    if (status == 0) {
        return std::nullopt;
    }
    if (status == first_signal_status + SIGALRM) {
        return "stopped answering";
    }
    return status > first_signal_status ? fmt::format("crashed ({})", strsignal(status - first_signal_status))
                                        : fmt::format("ended the program (status {})", status);
}

} // namespace kernelarium
