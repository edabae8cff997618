#pragma once

#include "engine/sims/particles/tank.hpp"

namespace kernelarium::particles {

/// Spheres in a box that bounce off each other and pile up.
class Collisions final : public Behaviour {
public:
    Collisions(Device& device, const Parameters& params, uint32_t seed);

    void start(const State& state) override { tank_.stack(state, seed_); }
    void advance(const State& state, int steps) override;
    Staging staging() const override { return tank_.staging(); }

    /// One sort and one move. A step takes several, because springs need short ones.
    void substep(const State& state);
    const Tank& tank() const { return tank_; }

private:
    Device& device_;
    const Parameters& params_;
    uint32_t seed_;
    Program program_;
    Tank tank_;
    Kernel collide_ = program_.kernel("collide");
    Kernel paint_spheres_ = program_.kernel("paint_spheres");
    GradientTable gradient_{device_, params_};
};

} // namespace kernelarium::particles
