#pragma once

#include "engine/formats/image/image_file.hpp"
#include "engine/sims/particles/behaviour.hpp"
#include "kernels/particles.hpp"

namespace kernelarium::particles {

/// Particles that are born, fly through a field of forces and die.
class Emitter final : public Behaviour {
public:
    /// With an `image`, each particle takes its colour at the place of birth.
    Emitter(Device& device, const Parameters& params, uint32_t seed, const Image* image = nullptr);

    void start(const State& state) override;
    void advance(const State& state, int steps) override;
    Staging staging() const override;
    void save(StateWriter& writer) const override;
    void restore(const StateReader& reader, const State& state) override;
    void point_at(const std::optional<glm::vec3>& place) override;

private:
    uint64_t cohorts() const;

    Device& device_;
    const Parameters& params_;
    uint32_t seed_;
    Kernel move_particles_;
    GradientTable gradient_;
    Buffer<Rgba> image_;
    glm::ivec2 image_size_{0};
    glm::vec4 mouse_{0};
    uint64_t clock_ = 0; ///< Lifetimes, in 32.32 fixed point.
    uint32_t turn_ = 0;
    int64_t steps_taken_ = 0;
};

/// The waves whose sum is the emitter's curl noise, from `largest_size` metres down to a fifth of that.
/// The sum has a typical speed of `speed`.
particles_cl::Eddies make_eddies(uint32_t seed, float largest_size, float speed, double seconds);

} // namespace kernelarium::particles
