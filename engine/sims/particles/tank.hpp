#pragma once

#include "engine/gpu/compute/kernel.hpp"
#include "engine/primitives/sort.hpp"
#include "engine/sims/particles/behaviour.hpp"
#include "kernels/particles.hpp"

namespace kernelarium::particles {

/// Equal particles in a box, with the grid that finds their neighbours. See kernels/particles/tank.cl.
class Tank : public Behaviour {
public:
    /// Throws InputError if `count` is over the limit.
    static void require_few(int count);

    /// Lengths are in spacings, which is how far apart the particles start.
    struct Shape {
        glm::vec3 block; ///< The proportions of the block that they start in.
        glm::vec3 room;  ///< The size of the box, in blocks.
        glm::vec3 place; ///< Where in the box the block is, from 0 to 1 along each axis.
        float radius;
        float reach;
    };

    using Description = particles_cl::Tank;

    /// The size of a block of `count` particles, in spacings. Throws InputError if they are too many.
    static glm::ivec3 block_of(int count, glm::vec3 proportions);

    void start(const State& state) override;
    void advance(const State& state, int steps) override;
    Staging staging() const override;
    void save(StateWriter& writer) const override;
    void restore(const StateReader& reader, const State& state) override;

    /// One sort and one move. A step takes several, because stiff forces need short ones.
    void substep(const State& state);

    const Description& description() const { return description_; }
    /// The state as the last substep found it, sorted by cell.
    const Buffer<glm::vec4>& positions() const { return positions_; }
    const Buffer<glm::vec4>& velocities() const { return velocities_; }

protected:
    /// `file` includes tank.cl.
    Tank(Device& device, const Parameters& params, uint32_t seed, std::string_view file, const Shape& shape,
         float spacing, int substeps);

    /// From the sorted state into `state`.
    virtual void move(const State& state) = 0;
    virtual void paint(const State& state, const Buffer<uint32_t>& gradient) = 0;

    const Parameters& params() const { return params_; }
    const Program& program() const { return program_; }
    const Buffer<uint32_t>& starts() const { return sort_.starts(); }
    Extent each_particle() const { return work_items_for(device_, description_.count); }

private:
    Device& device_;
    const Parameters& params_;
    uint32_t seed_;
    glm::ivec3 block_;
    glm::vec3 place_;
    float spacing_;
    int substeps_;
    Description description_;
    double seconds_ = 0;
    Program program_;
    Kernel stack_block_ = program_.kernel("stack_block");
    Kernel find_cells_ = program_.kernel("find_cells");
    Kernel gather_by_cell_ = program_.kernel("gather_by_cell");
    Sort sort_{device_};
    GradientTable gradient_{device_, params_};
    Buffer<uint32_t> keys_ = device_.allocate<uint32_t>(description_.count);
    Buffer<glm::vec4> positions_ = device_.allocate<glm::vec4>(description_.count);
    Buffer<glm::vec4> velocities_ = device_.allocate<glm::vec4>(description_.count);
};

} // namespace kernelarium::particles
