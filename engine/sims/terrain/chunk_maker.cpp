#include "engine/sims/terrain/chunk_maker.hpp"

#include "engine/sims/terrain/daylight.hpp"

namespace kernelarium::terrain {

namespace {

/// Grids that cut each chunk into `cells` a side, and start `margin` samples before it.
std::vector<Grid> grids_over(std::span<const Placed> chunks, int cells, int margin) {
    std::vector<Grid> grids;
    grids.reserve(chunks.size());
    for (const Placed& placed : chunks) {
        grids.push_back(Grid::at(placed.chunk.corner(), placed.chunk.width() / cells).from_sample(-margin, -margin));
    }
    return grids;
}

} // namespace

std::string Fineness::prelude() const {
    return define("QUADS", quads) + define("TEXELS", texels) + define("TEXELS_PER_SHADOW", texels_per_shadow) +
           define("SHADOW_ROWS", shadow_shape(1).rows) + define("SHADOW_PITCH", shadow_shape(1).pitch) +
           define("SHADOW_STEPS", shadow_steps);
}

ChunkMaker::ChunkMaker(HeightField& field, const Fineness& fineness)
    : field_(field), fineness_(fineness),
      vertex_program_(build_program(field.device, field.params, "vertices.cl", fineness.prelude())),
      write_vertices_(vertex_program_.kernel("write_vertices")),
      bound_quarters_(vertex_program_.kernel("bound_quarters", 4)),
      cast_shadows_(field.device, field.params, "shadows.cl", "cast_shadows", 1, fineness.prelude()),
      paint_tiles_(field.device, field.params, "tiles.cl", "paint_tiles", 2, fineness.prelude()) {}

std::vector<Bounds> ChunkMaker::write_vertices(std::span<const Placed> chunks, const Buffer<Vertex>& vertices) {
    Device& device = field_.device;
    std::vector<Destination> destinations;
    for (const Placed& placed : chunks) {
        destinations.push_back({placed.slot, static_cast<float>(placed.chunk.width())});
    }
    const Shape shape(glm::ivec2(fineness_.quads + 1 + 2 * apron), chunks.size());
    device.reserve(destinations_, chunks.size());
    device.reserve(bounds_, chunks.size());
    device.reserve(heights_, shape.values());
    device.write(destinations_, destinations);

    field_.sample(grids_over(chunks, fineness_.quads, apron), shape, heights_, HeightField::FrameTarget::water);
    write_vertices_(chunks.size() * fineness_.vertices(), field_.params, heights_, shape, destinations_, vertices);
    bound_quarters_(chunks.size() * 4, field_.params, heights_, shape, bounds_);
    return device.read(bounds_, 0, chunks.size());
}

void ChunkMaker::paint_tiles(std::span<const Placed> chunks, const Buffer<uint32_t>& texels) {
    Device& device = field_.device;
    const Parameters& params = field_.params;
    const Edits& edits = field_.edits;
    const Daylight daylight(params);
    const bool has_shadows = params.flag("shadows");
    const size_t batch_size = device.is_gpu() ? 128 : 16; // Keeps launches short, and a CPU's heights in its cache.

    for (size_t first = 0; first < chunks.size(); first += batch_size) {
        const auto batch = chunks.subspan(first, std::min(batch_size, chunks.size() - first));
        const std::vector<Grid> grids = grids_over(batch, fineness_.texels, apron);
        const Shape shape(glm::ivec2(fineness_.tile_pitch()), batch.size());
        const Shape shadow_shape = fineness_.shadow_shape(batch.size());
        device.reserve(heights_, shape.values());
        device.reserve(ceilings_, shadow_shape.values());

        field_.sample(grids, shape, heights_);
        if (has_shadows) {
            cast_shadows_(grids_over(batch, shadow_shape.rows - 1, 0), shadow_shape, params, field_.spectrum(),
                          edits.layout(), edits.ground, edits.unedited, daylight, ceilings_);
        }
        paint_tiles_(grids, shape, params, field_.spectrum(), edits.layout(), edits.water, daylight,
                     field_.steepest_up(), heights_, has_shadows ? ceilings_ : Buffer<float>(), texels,
                     static_cast<int>(first * fineness_.tile_size()));
    }
}

} // namespace kernelarium::terrain
