#include "engine/formats/image/heightmap_description.hpp"

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <regex>

namespace kernelarium {

namespace {

constexpr size_t max_description_bytes = size_t{1} << 16;
constexpr std::string_view description_kind = "kernelarium heightmap";

/// Empty if there is no such file, or it is too long to be a description.
std::string text_of(const Path& path) {
    std::error_code is_missing;
    const bool is_short = std::filesystem::file_size(path, is_missing) <= max_description_bytes && !is_missing;
    return is_short ? with_plain_spaces(read_file(path, max_description_bytes)) : "";
}

bool is_exported(const Path& path) {
    return text_of(path).find(description_kind) != std::string::npos;
}

/// So that "maxHeight" and "Max height" are "max_height".
Json with_plain_keys(const Json& object) {
    Json plain = Json::object();
    for (const auto& [key, value] : object.items()) {
        std::string letters = lowercase(key);
        std::erase_if(letters, [](unsigned char letter) { return std::isalpha(letter) == 0; });
        plain[letters] = value;
    }
    return plain;
}

/// By its keys, even if it is damaged. Other programs' JSON files, and a run's statistics, may have the same name.
bool is_description(const Path& path) {
    static const std::regex key(R"((width|(max|min).?height|spacing)\W{0,4}:)");
    const std::string text = lowercase(text_of(path));
    const Json json = Json::parse(text, nullptr, false);
    if (json.is_discarded()) {
        return is_exported(path) || (text.find("simulation") == std::string::npos && std::regex_search(text, key));
    }
    const Json keys = with_plain_keys(json);
    return (keys.contains("width") && keys.contains("height")) || keys.contains("minheight") ||
           keys.contains("maxheight") || keys.contains("spacing");
}

Path own_name(const Path& heightmap) {
    return Path(heightmap).concat(".json");
}

Path shared_name(const Path& heightmap) {
    return Path(heightmap).replace_extension(".json");
}

/// The heightmaps that would read this file, if it were a description.
std::vector<Path> readers_of(const Path& json) {
    const Path stem = Path(json).replace_extension();
    std::vector<Path> readers;
    for (const char* extension : {".png", ".r16", ".PNG", ".R16"}) {
        const bool is_own = stem.extension() == extension;
        if (const Path map = is_own ? stem : Path(stem).concat(extension);
            std::filesystem::exists(map) && (is_own || !is_description(own_name(map)))) {
            readers.push_back(map);
        }
    }
    return readers;
}

HeightmapDescription parse_description(const Path& path) {
    const Json json = with_plain_keys(Json::parse(text_of(path)));
    const auto number = [&](const char* key) {
        return json.contains(key) ? std::optional(json[key].get<double>()) : std::nullopt;
    };
    const auto side = [&](const char* key) { return static_cast<int>(std::clamp(*number(key), 0.0, 1e9)); };
    HeightmapDescription read{.path = path,
                              .size = number("width") && number("height")
                                          ? std::optional(glm::ivec2(side("width"), side("height")))
                                          : std::nullopt,
                              .min_height = number("minheight"),
                              .max_height = number("maxheight"),
                              .spacing = number("spacing"),
                              .origin_x = number("originx"),
                              .origin_z = number("originz")};
    if ((read.min_height || read.max_height) && !(read.max_height > read.min_height.value_or(0))) {
        throw InputError("{} needs a max_height that is above its min_height", path.string());
    }
    const std::string unit = lowercase(json.value("unit", json.value("units", "m")));
    if (unit != "m" && !unit.starts_with("met")) {
        throw InputError("{} has the unit '{}'. Give its lengths in metres", path.string(), unit);
    }
    return read;
}

} // namespace

std::optional<HeightmapDescription> HeightmapDescription::of(const Path& heightmap) {
    for (const Path& path : {own_name(heightmap), shared_name(heightmap)}) {
        try {
            if (is_description(path)) {
                return parse_description(path);
            }
        } catch (const Json::exception& error) {
            throw InputError("{} is damaged: {}", path.string(), error.what());
        }
    }
    return std::nullopt;
}

std::optional<Heightmap::Placement> HeightmapDescription::placement(glm::ivec2 real_size) const {
    if (!max_height && !spacing && !origin_x && !origin_z) {
        return std::nullopt;
    }
    const auto guess = Heightmap::Placement::guess(real_size);
    const double base = min_height.value_or(0);
    return Heightmap::Placement{max_height.value_or(guess.height_range) - base,
                                spacing.value_or(guess.spacing),
                                {origin_x.value_or(0), origin_z.value_or(0)},
                                base};
}

std::vector<Path> free_description_paths(const Path& heightmap) {
    const auto is_free = [](const Path& path) { return !std::filesystem::exists(path) || is_exported(path); };
    const auto is_this = [&](const Path& reader) { return identity_of(reader) == identity_of(heightmap); };
    std::vector<Path> paths;
    if (is_free(shared_name(heightmap)) && !is_description(own_name(heightmap)) &&
        std::ranges::all_of(readers_of(shared_name(heightmap)), is_this)) {
        paths.push_back(shared_name(heightmap));
    }
    if (is_free(own_name(heightmap))) {
        paths.push_back(own_name(heightmap));
    }
    if (paths.empty()) {
        throw InputError("{} would be replaced by the description of {}. Choose another name",
                         own_name(heightmap).string(), heightmap.filename().string());
    }
    return paths;
}

void write_description(const Path& path, glm::ivec2 size, const Heightmap::Placement& placement) {
    const Json json{{"kind", description_kind},
                    {"width", size.x},
                    {"height", size.y},
                    {"min_height", placement.base},
                    {"max_height", placement.base + placement.height_range},
                    {"spacing", placement.spacing},
                    {"origin_x", placement.origin.x},
                    {"origin_z", placement.origin.y},
                    {"unit", "m"}};
    write_file(path, json.dump(2) + "\n");
}

std::optional<Path> heightmap_described_by(const Path& file) {
    const std::vector<Path> readers = file.extension() == ".json" ? readers_of(file) : std::vector<Path>();
    return !readers.empty() && is_description(file) ? std::optional(readers.front()) : std::nullopt;
}

} // namespace kernelarium
