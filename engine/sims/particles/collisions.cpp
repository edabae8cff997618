#include "engine/sims/particles/collisions.hpp"

namespace kernelarium::particles {

namespace {

constexpr float pile_spacing = 0.22f;
constexpr Tank::Shape pile_shape{.block = {1.6f, 1, 1.3f},
                                 .room = {1.7f, 1.35f, 1.05f},
                                 .place = {0.2f, 0.9f, 0.5f},
                                 .radius = 0.45f,
                                 .reach = 0.9f};

/// The springs at the bottom carry the pile, and a spring can be stiffer by the square of the number of substeps.
int pile_substeps_for(int count) {
    return static_cast<int>(std::ceil(1.2f * std::sqrt(Tank::block_of(count, pile_shape.block).y)));
}

} // namespace

Collisions::Collisions(Device& device, const Parameters& params, uint32_t seed)
    : Tank(device, params, seed, "collisions.cl", pile_shape, pile_spacing,
           pile_substeps_for(params.integer("count"))) {}

void Collisions::move(const State& state) {
    collide_(each_particle(), params(), description(), starts(), positions(), velocities(), state.positions,
             state.velocities);
}

void Collisions::paint(const State& state, const Buffer<uint32_t>& gradient) {
    paint_spheres_(each_particle(), state.count(), gradient, state.velocities, state.colors);
}

} // namespace kernelarium::particles
