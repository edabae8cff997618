#pragma once

#include "engine/formats/image/heightmap.hpp"
#include "engine/formats/mesh/mesh.hpp"
#include "engine/scene/simulation.hpp"
#include "engine/sims/terrain/height_field.hpp"

namespace kernelarium::terrain {

/// Pictures with a pixel for each sample.
struct Maps {
    Image normals;
    Image weights; ///< Sand, grass, rock and snow, adding up to 255.
    Image colors;  ///< Without light or water.
};

/// Levels span the whole height range, whatever the region holds.
Heightmap make_heightmap(HeightField& field, const Region& region);
Maps make_maps(HeightField& field, const Region& region);
/// Throws InputError if the region has too many samples to make a mesh of.
void require_meshable(const Region& region);
/// X and Z count from the region's first sample. Throws InputError if it would be too large.
Mesh make_mesh(HeightField& field, const Region& region, float tolerance);

/// For SimulationType::files_beside_export.
std::vector<SideFile> files_beside_export(const Path& path, const Parameters& params);
/// Writes the world's chosen region as a heightmap or a mesh, as the extension says.
void export_region(HeightField& field, const Path& path);

} // namespace kernelarium::terrain
