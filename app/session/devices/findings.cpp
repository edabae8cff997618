#include "app/session/devices/findings.hpp"

#include "app/session/json.hpp"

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

} // namespace kernelarium
