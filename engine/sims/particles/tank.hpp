#pragma once

#include "engine/compute/sort.hpp"
#include "engine/sims/particles/behaviour.hpp"

namespace kernelarium::particles {

/// A box that holds equal particles, with the grid that finds their neighbours. See kernels/particles/tank.cl.
class Tank {
public:
    static constexpr int most_particles = 20'000'000;

    /// Lengths are in spacings, which is how far apart the particles start.
    struct Shape {
        glm::vec3 block; ///< The proportions of the block that they start in.
        glm::vec3 room;  ///< The size of the box, in blocks.
        glm::vec3 place; ///< Where in the box the block is, from 0 to 1 along each axis.
        float radius;
        float reach;
    };

    /// Matches Tank in the kernels.
    struct alignas(16) Description {
        glm::vec4 low;
        glm::vec4 high;
        glm::vec4 gravity;
        glm::ivec4 cells;
        float cells_per_metre;
        float radius;
        float seconds;
        uint32_t count;
    };

    /// The size of a block of `count` particles, in spacings. Throws InputError if they are too many.
    static glm::ivec3 block_of(int count, glm::vec3 proportions);

    /// `program` includes tank.cl.
    Tank(Device& device, const Parameters& params, const Program& program, const Shape& shape, float spacing,
         int substeps);

    void stack(const State& state, uint32_t seed);
    /// Begins a substep: turns gravity, and sorts the state into the buffers below.
    void sort(const State& state);

    const Description& description() const { return description_; }
    const Buffer<uint32_t>& starts() const { return sort_.starts(); }
    const Buffer<glm::vec4>& positions() const { return positions_; }
    const Buffer<glm::vec4>& velocities() const { return velocities_; }
    int substeps() const { return substeps_; }
    Staging staging() const;

private:
    Device& device_;
    const Parameters& params_;
    glm::ivec3 block_;
    glm::vec3 place_;
    float spacing_;
    int substeps_;
    Description description_;
    double seconds_ = 0;
    Kernel stack_block_;
    Kernel find_cells_;
    Kernel gather_by_cell_;
    Sort sort_;
    Buffer<uint32_t> keys_;
    Buffer<glm::vec4> positions_;
    Buffer<glm::vec4> velocities_;
};

} // namespace kernelarium::particles
