#include "engine/formats/image/heightmap.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/image/png_reader.hpp"
#include "engine/formats/image/png_writer.hpp"
#include "engine/platform/input_file.hpp"

#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

namespace kernelarium {

namespace {

static_assert(std::endian::native == std::endian::little, "levels are copied to and from .r16 files as they are");

constexpr size_t max_description_bytes = size_t{1} << 16;
constexpr std::string_view description_kind = "kernelarium heightmap";

struct Description {
    glm::ivec2 size;
    Heightmap::Placement placement;
};

/// Its text, if there is such a file and it is one of these descriptions.
std::optional<std::string> description_text(const Path& path) {
    std::error_code is_missing;
    if (std::filesystem::file_size(path, is_missing) > max_description_bytes || is_missing) {
        return std::nullopt;
    }
    std::string text = read_file(path, max_description_bytes);
    const auto mentions = [&](std::string_view words) { return text.find(words) != std::string::npos; };
    const bool is_typed_by_hand = mentions("\"max_height\"") && mentions("\"origin_z\"");
    return mentions(description_kind) || is_typed_by_hand ? std::optional(std::move(text)) : std::nullopt;
}

bool is_other_json(const Path& path) {
    return std::filesystem::exists(path) && !description_text(path);
}

/// land.json, or land.png.json if that name is taken, as it may be by a run's statistics.
Path description_path(const Path& path) {
    const Path usual = Path(path).replace_extension(".json");
    const Path spare = Path(path).concat(".json");
    return description_text(spare) || is_other_json(usual) ? spare : usual;
}

std::optional<Description> read_description(const Path& path) {
    const auto text = description_text(path);
    if (!text) {
        return std::nullopt;
    }
    try {
        const auto json = nlohmann::json::parse(*text);
        const auto number = [&](const char* name) { return json.at(name).get<double>(); };
        const auto side = [&](const char* name) { return static_cast<int>(std::clamp(number(name), 0.0, 1e9)); };
        return Description{
            {side("width"), side("height")},
            {number("max_height") - number("min_height"), number("spacing"), {number("origin_x"), number("origin_z")}}};
    } catch (const nlohmann::json::exception& error) {
        throw InputError("{} is damaged: {}", path.string(), error.what());
    }
}

std::string format_description(glm::ivec2 size, const Heightmap::Placement& placement) {
    const nlohmann::ordered_json json{{"kind", description_kind},
                                      {"width", size.x},
                                      {"height", size.y},
                                      {"min_height", 0.0},
                                      {"max_height", placement.height_range},
                                      {"spacing", placement.spacing},
                                      {"origin_x", placement.origin.x},
                                      {"origin_z", placement.origin.y},
                                      {"unit", "m"}};
    return json.dump(2) + "\n";
}

void require_usable_size(const Path& path, glm::ivec2 size) {
    if (std::min(size.x, size.y) < 2 || std::max(size.x, size.y) > Heightmap::max_side) {
        throw InputError("{} is {}x{}, and a heightmap has from 2 to {} samples a side", path.string(), size.x, size.y,
                         Heightmap::max_side);
    }
}

Heightmap read_png(const Path& path) {
    if (!PngReader::is_png(path)) {
        throw InputError("{} is not a PNG picture", path.string());
    }
    PngReader png(path);
    require_usable_size(path, png.size());
    Heightmap map{png.size(), png.read_levels()};
    if (!png.has_color()) {
        return map;
    }
    const size_t count = map.levels.size() / 3;
    for (size_t i = 0; i < count; ++i) {
        const uint16_t* pixel = &map.levels[3 * i];
        if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) {
            throw InputError("{} has colour in it, first at column {} of row {}. Save the heights as a grey picture",
                             path.string(), i % map.size.x, i / map.size.x);
        }
        map.levels[i] = pixel[0];
    }
    map.levels.resize(count);
    map.levels.shrink_to_fit();
    return map;
}

Heightmap read_raw(const Path& path, const std::optional<Description>& description) {
    const size_t bytes = size_of_file(path);
    const auto holds = [&](glm::ivec2 size) { return sizeof(uint16_t) * size.x * size.y == bytes; };
    Heightmap map{.size = glm::ivec2(static_cast<int>(std::lround(std::sqrt(bytes / 2.0))))};
    if (description && holds(description->size)) {
        map.size = description->size;
    } else if (!holds(map.size)) {
        throw InputError("{} has {} bytes, which is not a square of 16-bit samples. It may be cut short, or need a {} "
                         "that gives its width and height",
                         path.string(), bytes, description_path(path).filename().string());
    }
    require_usable_size(path, map.size);
    std::ifstream stream = open_for_reading(path);
    map.levels = read_values<uint16_t>(stream, path, bytes / sizeof(uint16_t));
    return map;
}

} // namespace

Heightmap read_heightmap(const Path& path) {
    const auto description = read_description(description_path(path));
    Heightmap map = extension_of(path) == ".r16" ? read_raw(path, description) : read_png(path);
    if (description) {
        if (description->size != map.size) {
            throw InputError("{} is {}x{}, but {} describes {}x{}. Correct that file or move it away", path.string(),
                             map.size.x, map.size.y, description_path(path).string(), description->size.x,
                             description->size.y);
        }
        map.placement = description->placement;
    }
    return map;
}

void write_heightmap(const Path& path, const Heightmap& heightmap) {
    const Path description = description_path(path);
    if (heightmap.placement && is_other_json(description)) {
        throw InputError("{} would be replaced by the description of {}. Choose another name", description.string(),
                         path.filename().string());
    }
    if (extension_of(path) == ".r16") {
        write_file(path, std::string_view(reinterpret_cast<const char*>(heightmap.levels.data()),
                                          heightmap.levels.size() * sizeof(uint16_t)));
    } else {
        write_png(path,
                  PngPixels{PngPixels::Kind::levels, heightmap.size.x, std::as_bytes(std::span(heightmap.levels))});
    }
    if (heightmap.placement) {
        write_file(description, format_description(heightmap.size, *heightmap.placement));
    }
}

} // namespace kernelarium
