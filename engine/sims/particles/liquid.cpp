#include "engine/sims/particles/liquid.hpp"

#include "engine/compute/runs.hpp"

namespace kernelarium::particles {

namespace {

constexpr Tank::Shape shape{
    .block = {1, 1.05f, 1.5f}, .room = {3.4f, 1.5f, 1}, .place = {0, 0, 0}, .radius = 0.5f, .reach = 1.8f};
constexpr float reaches_of_sound_per_substep = 0.42f; // More is unstable.
constexpr float mean_compression = 0.014f;
constexpr float usual_gravity = 9.81f;

int substeps_for(int count) {
    return count < 10'000 ? 2 : 4;
}

/// Sound must be fast enough to keep the settled liquid at `mean_compression`, yet cross only part of a reach in a
/// substep. That fixes the least spacing: more particles make a larger box, not finer liquid.
float spacing_for(int count) {
    const float layers = Tank::block_of(count, shape.block).y / shape.room.x;
    const float seconds_per_spacing = step_seconds / substeps_for(count) / (reaches_of_sound_per_substep * shape.reach);
    return usual_gravity * layers / (2 * mean_compression) * seconds_per_spacing * seconds_per_spacing;
}

/// Over the cubic lattice that the particles start in.
float rest_weight() {
    float weight = 0;
    for (int i = 0; i < 27; ++i) {
        const float q = glm::length(glm::vec3(i % 3, i / 3 % 3, i / 9) - 1.0f) / shape.reach;
        weight += std::pow(1 - q, 3.0f) * (1 + 3 * q);
    }
    return weight;
}

Liquid::Constants constants_for(const Tank::Description& tank) {
    const float sound_speed = reaches_of_sound_per_substep / tank.cells_per_metre / tank.seconds;
    return {rest_weight(), sound_speed * sound_speed, std::sqrt(2 * usual_gravity * tank.high.y / shape.room.y)};
}

} // namespace

Liquid::Liquid(Device& device, const Parameters& params, uint32_t seed)
    : device_(device), params_(params), seed_(seed), program_(build_program(device, params, "liquid.cl")),
      tank_(device, params, program_, shape, spacing_for(params.integer("count")),
            substeps_for(params.integer("count"))),
      constants_(constants_for(tank_.description())) {}

void Liquid::substep(const State& state) {
    const Extent particles = work_items_for(device_, state.count());
    tank_.sort(state);
    find_densities_(particles, tank_.description(), constants_, tank_.starts(), tank_.positions(), dense_positions_);
    flow_(particles, params_, tank_.description(), constants_, tank_.starts(), dense_positions_, tank_.velocities(),
          state.positions, state.velocities);
}

void Liquid::advance(const State& state, int steps) {
    for (int i = 0; i < steps * tank_.substeps(); ++i) {
        substep(state);
    }
    paint_liquid_(work_items_for(device_, state.count()), state.count(), constants_, gradient_.buffer(),
                  state.velocities, state.colors);
}

std::vector<Figure> Liquid::figures(const State& state) {
    return {{"compression", sum_compression_(state.velocities, state.count()) / state.count()}};
}

} // namespace kernelarium::particles
