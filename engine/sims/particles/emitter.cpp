#include "engine/sims/particles/emitter.hpp"

#include "engine/gpu/compute/kernel.hpp"
#include "kernels/particles.hpp"

namespace kernelarium::particles {

namespace {

using particles_cl::Emission;

} // namespace

Emitter::Emitter(Device& device, const Parameters& params, uint32_t seed, const Image* image)
    : device_(device), params_(params), seed_(seed),
      move_particles_(build_program(device, params, "emitter.cl").kernel("move_particles")), gradient_(device, params) {
    if (image != nullptr) {
        image_ = device.upload(image->pixels);
        image_size_ = {image->width, image->height};
    }
}

void Emitter::start(const State& state) {
    state.clear(device_);
}

// A mist has cohorts too, so that its newborn, which crowd a few pixels, lie scattered through the arrays.
uint64_t Emitter::cohorts() const {
    constexpr int cohorts_in_mist = 61;
    const int wanted = params_.integer("bursts") > 0 ? params_.integer("bursts") : params_.integer("strands");
    return wanted > 0 ? wanted : cohorts_in_mist;
}

void Emitter::advance(const State& state, int steps) {
    // The noise changes on whole multiples of a step count, so that motion does not depend on the frame rate.
    constexpr int steps_per_noise = 12;
    do {
        const int into_noise = static_cast<int>(steps_taken_ % steps_per_noise);
        const int run = std::min(steps, steps_per_noise - into_noise);
        const Emission emission{
            .mouse = mouse_,
            .clock = clock_,
            .spacing = (cohorts() << 32) / state.count(),
            .tick = static_cast<uint32_t>(0x1p32 * step_seconds / params_.precise("lifetime")),
            .steps = static_cast<uint32_t>(run),
            .count = state.count(),

            .seed = seed_,
            .turn = turn_,
            .turn_per_step = static_cast<uint32_t>(std::llround(0x1p32 * step_seconds / 60 * params_.precise("spin"))),
            .image_size = image_size_};
        const auto eddies = make_eddies(seed_, params_.real("eddy_size"), params_.real("turbulence"),
                                        (steps_taken_ - into_noise) * double{step_seconds});
        move_particles_(work_items_for(device_, state.count())
                            .moving(2 * (state.positions.bytes() + state.velocities.bytes()) + state.colors.bytes()),
                        params_, emission, eddies, gradient_.buffer(), image_, state.positions, state.velocities,
                        state.colors);
        clock_ += uint64_t{emission.tick} * run;
        turn_ += emission.turn_per_step * run;
        steps_taken_ += run;
        steps -= run;
    } while (steps > 0);
}

void Emitter::save(StateWriter& writer) const {
    writer.add_value("emitter/clock", clock_);
    writer.add_value("emitter/turn", turn_);
    writer.add_value("emitter/steps", steps_taken_);
}

void Emitter::restore(const StateReader& reader, const State& /*state*/) {
    clock_ = reader.value<uint64_t>("emitter/clock");
    turn_ = reader.value<uint32_t>("emitter/turn");
    steps_taken_ = reader.value<int64_t>("emitter/steps", 0, INT64_MAX / 2);
}

Staging Emitter::staging() const {
    const bool has_floor = params_.flag("has_floor");
    const float height = params_.real("view_height");
    return {.camera = {{0, height, 0}, params_.real("view_distance"), {image_.empty() ? 0.5f : 0.0f, -0.2f}},
            .floor = {.radius = 3, .light = has_floor ? glm::vec3(0.07f, 0.04f, 0.075f) : glm::vec3(0)}};
}

void Emitter::point_at(const std::optional<glm::vec3>& place) {
    mouse_ = place ? glm::vec4(*place, 1) : glm::vec4(0);
}

} // namespace kernelarium::particles
