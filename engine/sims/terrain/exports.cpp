#include "engine/sims/terrain/exports.hpp"

#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/formats/image/heightmap_description.hpp"
#include "engine/sims/terrain/simplify.hpp"

#include <glm/glm.hpp>

namespace kernelarium::terrain {

namespace {

Image blank_image(glm::ivec2 size) {
    return {size.x, size.y, std::vector<Rgba>(static_cast<size_t>(size.x) * size.y)};
}

constexpr std::array map_suffixes{"-normal.png", "-weights.png", "-color.png"};

Path map_path(const Path& path, size_t map) {
    return path.parent_path() / (path.stem().string() + map_suffixes.at(map));
}

struct PaintedRow {
    const Rgba* normals;
    const Rgba* weights;
    const Rgba* colors;
};

/// Paints the maps a band at a time, and hands over each row, from the top.
void paint_rows(HeightField& field, const Region& region, const std::function<void(int y, const PaintedRow&)>& take) {
    Device& device = field.device;
    BlockKernel draw_maps(device, field.params, "maps.cl", "draw_maps", 2);
    const Shape shape(glm::ivec2(Shape(region.size, 1).pitch, std::min(band_rows, region.size.y)) + 2 * apron, 1);
    const auto heights = device.allocate<float>(shape.values());
    const std::array on_device{device.allocate<Rgba>(shape.values()), device.allocate<Rgba>(shape.values()),
                               device.allocate<Rgba>(shape.values())};
    std::vector bands(on_device.size(), std::vector<Rgba>(shape.values()));

    for (int top = 0; top < region.size.y; top += band_rows) {
        checkpoint("Painting maps", static_cast<double>(top) / region.size.y);
        const std::array grids{region.grid().from_sample(-apron, top - apron)};
        field.sample(grids, shape, heights);
        draw_maps(grids, shape, field.params, field.spectrum(), field.steepest_up(), heights, on_device[0],
                  on_device[1], on_device[2]);
        for (size_t map = 0; map < bands.size(); ++map) {
            device.read_into(bands[map], on_device[map]);
        }
        for (int y = top; y < std::min(top + band_rows, region.size.y); ++y) {
            const size_t first = static_cast<size_t>(y - top) * shape.pitch;
            take(y, {&bands[0][first], &bands[1][first], &bands[2][first]});
        }
    }
}

} // namespace

Heightmap make_heightmap(HeightField& field, const Region& region) {
    const double range = field.params.precise("vertical_scale");
    const auto to_level = [levels_per_metre = Heightmap::top_level / range](float height) {
        return static_cast<uint16_t>(std::lrint(height * levels_per_metre));
    };
    Heightmap map{region.size,
                  std::vector<uint16_t>(region.samples()),
                  {{range, region.spacing, region.origin, field.params.precise("base_height")}}};
    for (int top = 0; top < region.size.y; top += band_rows) {
        checkpoint("Sampling heights", static_cast<double>(top) / region.size.y);
        const glm::ivec2 size(region.size.x, std::min(band_rows, region.size.y - top));
        std::ranges::transform(field.heights({{region.grid().from_sample(0, top)}}, size),
                               &map.levels[static_cast<size_t>(top) * size.x], to_level);
    }
    return map;
}

Maps make_maps(HeightField& field, const Region& region) {
    Maps maps{blank_image(region.size), blank_image(region.size), blank_image(region.size)};
    paint_rows(field, region, [&](int y, const PaintedRow& row) {
        std::copy_n(row.normals, region.size.x, &maps.normals.at(0, y));
        std::copy_n(row.weights, region.size.x, &maps.weights.at(0, y));
        std::copy_n(row.colors, region.size.x, &maps.colors.at(0, y));
    });
    return maps;
}

void require_meshable(const Region& region) {
    if (std::max(region.size.x, region.size.y) > Triangulation::max_side) {
        throw InputError("a mesh is made from at most {} samples a side. Lower export_size", Triangulation::max_side);
    }
}

Mesh make_mesh(HeightField& field, const Region& region, float tolerance) {
    require_meshable(region);
    checkpoint("Simplifying the mesh");
    const Shape shape(region.size, 1);
    const auto on_device = field.device.allocate<float>(shape.values());
    field.sample({{region.grid()}}, shape, on_device);
    Triangulation triangulation = simplify(field.device, on_device, region.size, tolerance);

    const std::vector<float> heights = field.device.read(on_device);
    const std::vector<glm::ivec2>& samples = triangulation.samples;
    Mesh mesh{.triangles = std::move(triangulation.triangles)};
    mesh.positions.reserve(samples.size());
    mesh.normals.reserve(samples.size());
    mesh.colors.reserve(samples.size());
    const double base = field.params.precise("base_height");
    auto next = samples.begin();
    paint_rows(field, region, [&](int y, const PaintedRow& row) {
        for (; next != samples.end() && next->y == y; ++next) {
            const Rgba normal = row.normals[next->x];
            mesh.positions.emplace_back(next->x * region.spacing, base + heights[y * shape.pitch + next->x],
                                        y * region.spacing);
            mesh.normals.push_back(glm::normalize(glm::vec3(normal.r, normal.b, 255 - normal.g) - 127.5f));
            mesh.colors.push_back(row.colors[next->x]);
        }
    });
    return mesh;
}

std::vector<SideFile> files_beside_export(const Path& path, const Parameters& params) {
    std::vector<SideFile> files;
    if (!is_mesh_file(path)) {
        files.push_back(free_description_paths(path));
    }
    for (size_t map = 0; map < map_suffixes.size() && params.flag("export_maps"); ++map) {
        const Path name = map_path(path, map);
        if (std::filesystem::exists(name) && !is_own_png(name)) {
            throw InputError("{} would be replaced by a map of {}. Move it away, or choose another name", name.string(),
                             path.filename().string());
        }
        files.push_back({name});
    }
    return files;
}

void export_region(HeightField& field, const Path& path) {
    const Region region = field.chosen_region();
    if (is_mesh_file(path)) {
        write_mesh(path, make_mesh(field, region, field.params.real("mesh_error")));
    } else {
        write_heightmap(path, make_heightmap(field, region));
    }
    if (field.params.flag("export_maps")) {
        const Maps maps = make_maps(field, region);
        write_png_of_numbers(map_path(path, 0), maps.normals);
        write_png_of_numbers(map_path(path, 1), maps.weights);
        write_png(map_path(path, 2), maps.colors);
    }
}

} // namespace kernelarium::terrain
