#include "engine/sims/particles/collisions.hpp"

#include "engine/compute/runs.hpp"

namespace kernelarium::particles {

namespace {

constexpr float spacing = 0.22f;
constexpr Tank::Shape shape{.block = {1.6f, 1, 1.3f},
                            .room = {1.7f, 1.35f, 1.05f},
                            .place = {0.2f, 0.9f, 0.5f},
                            .radius = 0.45f,
                            .reach = 0.9f};

/// The springs at the bottom carry the pile, and a spring can be stiffer by the square of the number of substeps.
int substeps_for(int count) {
    return static_cast<int>(std::ceil(1.2f * std::sqrt(Tank::block_of(count, shape.block).y)));
}

} // namespace

Collisions::Collisions(Device& device, const Parameters& params, uint32_t seed)
    : device_(device), params_(params), seed_(seed), program_(build_program(device, params, "collisions.cl")),
      tank_(device, params, program_, shape, spacing, substeps_for(params.integer("count"))) {}

void Collisions::substep(const State& state) {
    tank_.sort(state);
    collide_(work_items_for(device_, state.count()), params_, tank_.description(), tank_.starts(), tank_.positions(),
             tank_.velocities(), state.positions, state.velocities);
}

void Collisions::advance(const State& state, int steps) {
    for (int i = 0; i < steps * tank_.substeps(); ++i) {
        substep(state);
    }
    paint_spheres_(work_items_for(device_, state.count()), state.count(), gradient_.buffer(), state.velocities,
                   state.colors);
}

} // namespace kernelarium::particles
