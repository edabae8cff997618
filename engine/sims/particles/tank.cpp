#include "engine/sims/particles/tank.hpp"

#include "engine/core/error.hpp"

namespace kernelarium::particles {

namespace {

Tank::Description describe(glm::ivec3 block, const Tank::Shape& shape, float spacing, int substeps, uint32_t count) {
    const glm::vec3 size = glm::vec3(block) * shape.room * spacing;
    const float reach = shape.reach * spacing;
    return {.low = {-size.x / 2, 0, -size.z / 2, 0},
            .high = {size.x / 2, size.y, size.z / 2, 0},
            .cells = {glm::ceil(size / reach), 0},
            .cells_per_metre = 1 / reach,
            .radius = shape.radius * spacing,
            .seconds = step_seconds / substeps,
            .count = count};
}

} // namespace

void Tank::require_few(int count) {
    constexpr int most_particles = 20'000'000;
    if (count > most_particles) {
        throw InputError("count is {}, and particles that touch each other are limited to {}", count, most_particles);
    }
}

glm::ivec3 Tank::block_of(int count, glm::vec3 proportions) {
    require_few(count);
    const float unit = std::cbrt(count / (proportions.x * proportions.y * proportions.z));
    glm::ivec3 block(glm::max(glm::round(proportions * unit), 1.0f));
    block.y = divide_up(count, block.x * block.z);
    return block;
}

Tank::Tank(Device& device, const Parameters& params, uint32_t seed, std::string_view file, const Shape& shape,
           float spacing, int substeps)
    : device_(device), params_(params), seed_(seed), block_(block_of(params.integer("count"), shape.block)),
      place_(shape.place), spacing_(spacing), substeps_(substeps),
      description_(describe(block_, shape, spacing, substeps, params.integer("count"))),
      program_(build_program(device, params, file)) {}

void Tank::start(const State& state) {
    const glm::vec4 spare = description_.high - description_.low - glm::vec4(block_, 0) * spacing_;
    stack_block_(each_particle(), description_, description_.low + spare * glm::vec4(place_, 0),
                 glm::ivec2(block_.x, block_.z), spacing_, seed_, state.positions, state.velocities);
}

void Tank::advance(const State& state, int steps) {
    for (int i = 0; i < steps * substeps_; ++i) {
        substep(state);
    }
    paint(state, gradient_.buffer());
}

void Tank::substep(const State& state) {
    // Rocking keeps pace with the sloshing, which is slower in a longer box.
    const double radians_per_second = 2.4 / std::sqrt(description_.high.x - description_.low.x);
    const auto tilt =
        static_cast<float>(glm::radians(params_.precise("tilt")) * std::sin(seconds_ * radians_per_second));
    description_.gravity = params_.real("gravity") * glm::vec4(std::sin(tilt), -std::cos(tilt), 0, 0);
    seconds_ += description_.seconds;

    const glm::vec<3, size_t> cells(description_.cells);
    find_cells_(each_particle(), description_, state.positions, keys_);
    sort_(keys_, state.count(), cells.x * cells.y * cells.z);
    gather_by_cell_(each_particle(), state.count(), sort_.order(), state.positions, state.velocities, positions_,
                    velocities_);
    move(state);
}

void Tank::save(StateWriter& writer) const {
    writer.add_value("tank/seconds", seconds_);
}

void Tank::restore(const StateReader& reader, const State& /*state*/) {
    seconds_ = reader.value<double>("tank/seconds");
}

Staging Tank::staging() const {
    const glm::vec3 size(description_.high - description_.low);
    return {.camera = {{-0.02f * size.x, 0.3f * size.y, 0}, 1.03f * glm::length(size), {-0.5f, -0.42f}},
            .floor = {.radius = 0.75f * size.x},
            .box = Box{glm::vec3(description_.low), glm::vec3(description_.high)},
            .particle_radius = description_.radius};
}

} // namespace kernelarium::particles
