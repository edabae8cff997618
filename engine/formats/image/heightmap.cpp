#include "engine/formats/image/heightmap.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/image/heightmap_description.hpp"
#include "engine/formats/image/png_reader.hpp"
#include "engine/formats/image/png_writer.hpp"
#include "engine/platform/input_file.hpp"

#include <bit>
#include <cmath>

namespace kernelarium {

namespace {

static_assert(std::endian::native == std::endian::little, "levels are copied to and from .r16 files as they are");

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

Heightmap read_raw(const Path& path, std::optional<glm::ivec2> described_size) {
    const size_t bytes = size_of_file(path);
    const auto holds = [&](glm::ivec2 size) { return sizeof(uint16_t) * size.x * size.y == bytes; };
    Heightmap map{.size = glm::ivec2(static_cast<int>(std::lround(std::sqrt(bytes / 2.0))))};
    if (described_size && holds(*described_size)) {
        map.size = *described_size;
    } else if (!holds(map.size)) {
        throw InputError("{} has {} bytes, which is not a square of 16-bit samples. It may be cut short, or need a {} "
                         "that gives its width and height",
                         path.string(), bytes, path.stem().string() + ".json");
    }
    require_usable_size(path, map.size);
    std::ifstream stream = open_for_reading(path);
    map.levels = read_values<uint16_t>(stream, path, bytes / sizeof(uint16_t));
    return map;
}

} // namespace

Heightmap::Placement Heightmap::Placement::guess(glm::ivec2 size) {
    const int cells = std::max(size.x, size.y) - 1;
    return {.height_range = 1200, .spacing = std::exp2(std::round(std::log2(8192.0 / cells)))};
}

Heightmap read_heightmap(const Path& path) {
    const HeightmapDescription description = HeightmapDescription::of(path).value_or(HeightmapDescription());
    const bool is_raw = extension_of(path) == ".r16";
    Heightmap map = is_raw ? read_raw(path, description.size) : read_png(path);
    map.placement = description.placement(map.size);
    map.description = description.path;
    if (description.size.value_or(map.size) != map.size && (is_raw || map.placement)) {
        throw InputError("{} is {}x{}, but {} describes {}x{}. Correct that file or move it away", path.string(),
                         map.size.x, map.size.y, description.path.string(), description.size->x, description.size->y);
    }
    return map;
}

void write_heightmap(const Path& path, const Heightmap& heightmap) {
    const Path description = heightmap.placement ? free_description_paths(path).front() : Path();
    if (extension_of(path) == ".r16") {
        write_file(path, std::string_view(reinterpret_cast<const char*>(heightmap.levels.data()),
                                          heightmap.levels.size() * sizeof(uint16_t)));
    } else {
        write_png(path,
                  PngPixels{PngPixels::Kind::levels, heightmap.size.x, std::as_bytes(std::span(heightmap.levels))});
    }
    if (heightmap.placement) {
        write_description(description, heightmap.size, *heightmap.placement);
    }
}

} // namespace kernelarium
