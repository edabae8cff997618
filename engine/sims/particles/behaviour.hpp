#pragma once

#include "engine/compute/kernel.hpp"
#include "engine/graphics/backdrop.hpp"
#include "engine/sims/metaballs/box.hpp"
#include "engine/sims/simulation.hpp"

namespace kernelarium::particles {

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

using metaballs::Box;

/// How a behaviour's scene is first shown.
struct Staging {
    OrbitCamera camera;
    Floor floor;
    std::optional<Box> box; ///< For particles that are kept in one, and have one radius.
    float particle_radius = 0;
};

/// One way for particles to move. A behaviour knows nothing of how they are drawn.
class Behaviour {
public:
    virtual ~Behaviour() = default;

    /// Fills in the starting state.
    virtual void start(const State& state) = 0;
    /// With 0 steps, only brings colours and radii up to date with the parameters.
    virtual void advance(const State& state, int steps) = 0;
    virtual Staging staging() const = 0;

    /// Where the mouse points in the scene, if it is over the picture.
    virtual void point_at(const std::optional<glm::vec3>& /*place*/) {}
    virtual std::vector<Figure> figures(const State& /*state*/) { return {}; }
    virtual void show_controls(Controls& /*controls*/) {}
};

/// The `colors` parameter as a table for kernels, in the format of State::colors.
class GradientTable {
public:
    static constexpr int size = 256;

    GradientTable(Device& device, const Parameters& params)
        : device_(device), params_(params), table_(device.allocate<uint32_t>(size)) {}

    /// Up to date with the parameter.
    const Buffer<uint32_t>& buffer();

private:
    Device& device_;
    const Parameters& params_;
    Buffer<uint32_t> table_;
    std::string source_;
};

/// Builds a file under kernels/particles/, which sees Params and GRADIENT_SIZE.
Program build_program(Device& device, const Parameters& params, std::string_view file, const std::string& prelude = "",
                      std::string_view options = "");

} // namespace kernelarium::particles
