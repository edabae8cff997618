#include "app/session/preferences.hpp"

#include "app/session/json.hpp"
#include "engine/formats/image/video.hpp"

#include <glm/common.hpp>

namespace kernelarium {

namespace {

constexpr size_t max_file_bytes = 1 << 20;
/// A window that was left smaller would be hard to find.
constexpr glm::ivec2 smallest_window{320, 240};

glm::ivec2 read_pair(const Json& json) {
    return glm::clamp(glm::dvec2(json.at(0).get<double>(), json.at(1).get<double>()), -1e6, 1e6);
}

Preferences read(const Json& json) {
    Preferences read;
    const Json& window = json.at("window");
    read.placement = {glm::clamp(read_pair(window.at("size")), smallest_window, glm::ivec2(Image::max_side)),
                      read_pair(window.at("position")), window.at("maximised")};
    read.zoom = std::clamp(json.at("zoom").get<float>(), Preferences::least_zoom, Preferences::most_zoom);
    read.quality = parse_quality(json.at("quality").get<std::string>());
    read.shows_profiler = json.at("profiler");
    read.shows_source = json.at("source");
    read.simulation = json.at("simulation");
    read.device = json.value("device", "");
    read.screenshot_size = glm::clamp(read_pair(json.at("screenshot_size")), 0, Image::max_side);
    if (const std::string video = json.at("video"); std::ranges::count(VideoWriter::extensions(), video) > 0) {
        read.video_extension = video;
    }
    for (const Json& file : json.at("recent_files")) {
        read.recent_files.emplace_back(file.get<std::string>());
    }
    return read;
}

} // namespace

Preferences Preferences::load(const Path& path) {
    if (std::error_code unreadable; !std::filesystem::exists(path, unreadable)) {
        return {};
    }
    try {
        return read(Json::parse(read_file(path, max_file_bytes)));
    } catch (const std::exception& error) {
        throw InputError("{} is damaged, so the window starts with its defaults: {}", path.string(), error.what());
    }
}

void Preferences::save(const Path& path) const {
    const glm::ivec2 position = placement.position.value_or(glm::ivec2(0));
    Json json = {{"format", format_version},
                 {"window",
                  {{"size", {placement.size.x, placement.size.y}},
                   {"position", {position.x, position.y}},
                   {"maximised", placement.is_maximised}}},
                 {"zoom", zoom},
                 {"quality", quality_levels.at(static_cast<size_t>(quality)).name},
                 {"profiler", shows_profiler},
                 {"source", shows_source},
                 {"simulation", simulation},
                 {"screenshot_size", {screenshot_size.x, screenshot_size.y}},
                 {"video", video_extension},
                 {"recent_files", std::vector<std::string>(recent_files.begin(), recent_files.end())}};
    if (!device.empty()) {
        json["device"] = device;
    }
    write_json(path, json);
}

void Preferences::note_opened(const Path& file) {
    const Path full = std::filesystem::absolute(file).lexically_normal();
    std::erase(recent_files, full);
    recent_files.insert(recent_files.begin(), full);
    recent_files.resize(std::min(recent_files.size(), most_recent_files));
}

} // namespace kernelarium
