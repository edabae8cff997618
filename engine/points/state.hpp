#pragma once

#include "engine/formats/mesh/mesh.hpp"
#include "engine/gpu/compute/kernel.hpp"
#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/isosurface/box.hpp"
#include "engine/params/parameters.hpp"
#include "engine/rendering/backdrop.hpp"

namespace kernelarium::points {

constexpr int gradient_size = 256;

/// The arrays that kernels/particles/particles.cl describes.
struct State {
    Buffer<glm::vec4> positions;
    Buffer<glm::vec4> velocities;
    Buffer<uint32_t> colors;

    static State allocate(Device& device, size_t count);
    /// Without the velocities, which no renderer needs.
    static State allocate_drawn(Device& device, size_t count);
    /// Makes every particle dead, at rest and at the origin.
    void clear(Device& device) const;
    uint32_t count() const { return static_cast<uint32_t>(positions.size()); }
};

using isosurface::Box;

/// How a scene is first shown.
struct Staging {
    OrbitCamera camera;
    Floor floor;
    std::optional<Box> box; ///< For particles that are kept in one, and have one radius.
    float particle_radius = 0;
    float pace = 1; ///< Simulated seconds in a real one.
};

/// Builds a file under kernels/particles/, which sees Params and GRADIENT_SIZE.
Program build_program(Device& device, const Parameters& params, std::string_view file, const std::string& prelude = "",
                      std::string_view options = "");

/// The living particles, with their colours.
Mesh read_point_cloud(Device& device, const State& state);

} // namespace kernelarium::points
