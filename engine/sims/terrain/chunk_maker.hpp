#pragma once

#include "engine/sims/terrain/height_field.hpp"
#include "engine/sims/terrain/quadtree.hpp"
#include "kernels/terrain.hpp"

namespace kernelarium::terrain {

/// How finely a chunk is drawn.
struct Fineness {
    static constexpr int texels_per_shadow = 8;

    static Fineness at(Tier tier) {
        return by_tier<Fineness>(tier, {16, 120, 20, 6}, {32, 120, 24, 5}, {32, 248, 48, 4}, {32, 248, 48, 4});
    }

    int vertices() const { return (quads + 1) * (quads + 1); }
    /// The side of a tile as kernels store it. With its apron, it just fills whole blocks.
    int tile_pitch() const { return texels + texels_per_shadow; }
    size_t tile_size() const { return static_cast<size_t>(tile_pitch()) * tile_pitch(); }
    Shape shadow_shape(size_t chunks) const { return {glm::ivec2(texels / texels_per_shadow + 1), chunks}; }
    /// For kernels and shaders.
    std::string prelude() const;

    int quads;  ///< Along a side; a multiple of 4.
    int texels; ///< Likewise, not counting the far edge's. A multiple of 8; 8 less than one of 64 wastes no lanes.
    int shadow_steps;
    int finest_level;
};

using terrain_cl::Vertex;

/// A chunk and its place in the vertex buffer and the texture array.
struct Placed {
    Chunk chunk;
    int slot;
};

/// The lowest and highest vertex in each quarter of a chunk.
using Bounds = std::array<glm::vec2, 4>;

/// Runs the kernels that make chunks' vertices and textures.
class ChunkMaker {
public:
    ChunkMaker(HeightField& field, const Fineness& fineness);

    std::vector<Bounds> write_vertices(std::span<const Placed> chunks, const Buffer<Vertex>& vertices);
    /// The tiles go into `texels` one after another.
    void paint_tiles(std::span<const Placed> chunks, const Buffer<uint32_t>& texels);

private:
    using Destination = terrain_cl::Destination;

    HeightField& field_;
    Fineness fineness_;
    Program vertex_program_;
    Kernel write_vertices_;
    Kernel bound_quarters_;
    BlockKernel cast_shadows_;
    BlockKernel paint_tiles_;
    Buffer<float> heights_;
    Buffer<float> ceilings_;
    Buffer<Destination> destinations_;
    Buffer<Bounds> bounds_;
};

} // namespace kernelarium::terrain
