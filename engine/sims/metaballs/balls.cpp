#include "engine/sims/metaballs/balls.hpp"

namespace kernelarium::metaballs {

namespace {

constexpr int palette_size = 256;

} // namespace

Balls::Balls(Device& device, const Parameters& params, uint32_t seed)
    : device_(device), params_(params), seed_(seed),
      program_(device, "metaballs/metaballs.cl", params.declaration() + define("PALETTE_SIZE", palette_size)),
      balls_(device.allocate<glm::vec4>(params.integer("balls"))), velocities_(device.allocate<glm::vec4>(count())),
      colors_(device.allocate<glm::vec4>(count())) {
    load_palette();
    program_.kernel("start_balls")(count(), params_, seed_, balls_, velocities_);
    move(0, {});
}

void Balls::move(int steps, const Grip& grip) {
    move_balls_(count(), params_, seed_, steps, largest_radius(), grip.ball, as_float3(grip.place), palette_, balls_,
                velocities_, colors_);
}

void Balls::load_palette() {
    palette_ = device_.upload(params_.gradient("colors").linear_table(palette_size));
}

void Balls::save(StateWriter& state) const {
    state.add_buffer("balls/places", balls_);
    state.add_buffer("balls/velocities", velocities_);
}

void Balls::restore(const StateReader& state) {
    state.fill(device_, "balls/places", balls_);
    state.fill(device_, "balls/velocities", velocities_);
}

float Balls::largest_radius() const {
    return params_.real("radius") / std::cbrt(static_cast<float>(count()));
}

FieldShape Balls::shape(int resolution) const {
    return {.box = {{-1, 0, -1}, {1, 2, 1}},
            .resolution = resolution,
            .largest_radius = largest_radius(),
            .falloff = static_cast<Falloff>(params_.choice_index("falloff")),
            .stiffness = params_.real("stiffness")};
}

} // namespace kernelarium::metaballs
