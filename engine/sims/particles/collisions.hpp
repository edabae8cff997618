#pragma once

#include "engine/sims/particles/tank.hpp"

namespace kernelarium::particles {

/// Spheres in a box that bounce off each other and pile up.
class Collisions final : public Tank {
public:
    Collisions(Device& device, const Parameters& params, uint32_t seed);

private:
    void move(const State& state) override;
    void paint(const State& state, const Buffer<uint32_t>& gradient) override;

    Kernel collide_ = program().kernel("collide");
    Kernel paint_spheres_ = program().kernel("paint_spheres");
};

} // namespace kernelarium::particles
