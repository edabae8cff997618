#include "engine/sims/particles/liquid.hpp"

namespace kernelarium::particles {

namespace {

constexpr Tank::Shape liquid_shape{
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
    const float layers = Tank::block_of(count, liquid_shape.block).y / liquid_shape.room.x;
    const float seconds_per_spacing =
        step_seconds / substeps_for(count) / (reaches_of_sound_per_substep * liquid_shape.reach);
    return usual_gravity * layers / (2 * mean_compression) * seconds_per_spacing * seconds_per_spacing;
}

/// Over the cubic lattice that the particles start in.
float rest_weight() {
    float weight = 0;
    for (int i = 0; i < 27; ++i) {
        const float q = glm::length(glm::vec3(i % 3, i / 3 % 3, i / 9) - 1.0f) / liquid_shape.reach;
        weight += std::pow(1 - q, 3.0f) * (1 + 3 * q);
    }
    return weight;
}

Liquid::Constants constants_for(const Tank::Description& tank) {
    const float sound_speed = reaches_of_sound_per_substep / tank.cells_per_metre / tank.seconds;
    return {rest_weight(), sound_speed * sound_speed, std::sqrt(2 * usual_gravity * tank.high.y / liquid_shape.room.y)};
}

} // namespace

Liquid::Liquid(Device& device, const Parameters& params, uint32_t seed)
    : Tank(device, params, seed, "liquid.cl", liquid_shape, spacing_for(params.integer("count")),
           substeps_for(params.integer("count"))),
      constants_(constants_for(description())), sum_compression_(device, "float4", "fmax(x.w - 1, 0.0f)"),
      dense_positions_(device.allocate<glm::vec4>(description().count)) {}

void Liquid::move(const State& state) {
    find_densities_(each_particle(), description(), constants_, starts(), positions(), dense_positions_);
    flow_(each_particle(), params(), description(), constants_, starts(), dense_positions_, velocities(),
          state.positions, state.velocities);
}

void Liquid::paint(const State& state, const Buffer<uint32_t>& gradient) {
    paint_liquid_(each_particle(), state.count(), constants_, gradient, state.velocities, state.colors);
}

std::vector<Figure> Liquid::figures(const State& state) {
    return {{"compression", sum_compression_(state.velocities, state.count()) / state.count()}};
}

} // namespace kernelarium::particles
