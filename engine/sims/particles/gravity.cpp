#include "engine/sims/particles/gravity.hpp"

#include "engine/core/error.hpp"
#include "engine/gpu/compute/kernel.hpp"

namespace kernelarium::particles {

namespace {

constexpr size_t plotted_drifts = 240;
constexpr uint32_t longest_share = 16;
constexpr const char* quick_roots = "-cl-denorms-are-zero"; // Such numbers cost each root three more instructions.
constexpr int most_bodies_on_gpu = 1'048'576;
constexpr int most_bodies_on_cpu = 131'072;

uint32_t allowed_count(const Device& device, const Parameters& params) {
    Gravity::require_few(params.integer("count"), device.info().kind != DeviceKind::cpu);
    return params.integer("count");
}

} // namespace

void Gravity::require_few(int count, bool on_gpu) {
    if (count > (on_gpu ? most_bodies_on_gpu : most_bodies_on_cpu)) {
        throw InputError(
            "count is {}, and gravity allows {} on a GPU and {} on a CPU, since every body pulls on every other", count,
            most_bodies_on_gpu, most_bodies_on_cpu);
    }
}

Gravity::Teams::Teams(const Device& device, uint32_t count)
    : lanes(device.is_gpu() ? 32 : 8), own(device.is_gpu() ? 8 : 4), work_items(device.is_gpu() ? lanes : 1),
      tiles(divide_up(count, lanes * own) | 1), padded(tiles * lanes * own) {}

Gravity::Gravity(Device& device, const Parameters& params, uint32_t seed)
    : device_(device), params_(params), seed_(seed), teams_(device, allowed_count(device, params)),
      program_(build_program(device, params, "gravity.cl", define("TEAM", teams_.lanes) + define("OWN", teams_.own),
                             quick_roots)) {}

void Gravity::start(const State& state) {
    start_from(state, make_star_system(params_.text("model"), state.count(), params_.real("softening"), seed_));
}

void Gravity::start_from(const State& state, const Bodies& bodies) {
    device_.write(state.positions, bodies.positions);
    device_.write(state.velocities, bodies.velocities);
    device_.fill(pulls_, 0);
    restart_energy(state);
}

void Gravity::save(StateWriter& writer) const {
    writer.add_value("gravity/first_energy", first_energy_);
}

// The pulls are summed as integers, so they come out as they were.
void Gravity::restore(const StateReader& reader, const State& state) {
    leap(state, 0);
    first_energy_ = reader.value<double>("gravity/first_energy");
    has_moved_ = true;
}

void Gravity::restart_energy(const State& state) {
    softening_ = params_.real("softening");
    leap(state, 0);
    first_energy_ = energy(state);
    drifts_ = {0};
}

void Gravity::advance(const State& state, int steps) {
    if (softening_ != params_.real("softening")) {
        restart_energy(state); // The softening is part of the potential energy.
    }
    for (int step = 0; step < steps; ++step) {
        leap(state, step_seconds * params_.real("pace"));
        has_moved_ = true;
    }
    if (steps == 0) {
        kick_and_paint_(work_items_for(device_, state.count()), params_, gradient_.buffer(), state.positions,
                        state.velocities, state.colors, state.count(), 0.0f, pulls_, teams_.padded);
    }
}

void Gravity::leap(const State& state, float seconds) {
    const float kick = total_mass / state.count() * seconds / 2;
    kick_and_drift_(work_items_for(device_, teams_.padded), state.positions, state.velocities, state.count(), kick,
                    seconds, places_, pulls_, teams_.padded);
    sum_pulls();
    kick_and_paint_(work_items_for(device_, state.count()), params_, gradient_.buffer(), state.positions,
                    state.velocities, state.colors, state.count(), kick, pulls_, teams_.padded);
}

void Gravity::sum_pulls() {
    // Long shares save additions to the sums, and short ones keep every core busy to the end.
    const uint32_t enough_teams = device_.info().compute_units * (device_.is_gpu() ? 256 : 16);
    const uint32_t rounds = (teams_.tiles / 2 + 1) * teams_.own;
    const uint32_t share = std::clamp<uint32_t>(teams_.tiles * rounds / enough_teams, 1, longest_share);
    const size_t tile = teams_.lanes * teams_.own;
    pull_launches_(teams_.tiles, tile * teams_.padded, [&](size_t first, size_t rows) {
        sum_pulls_(Extent(divide_up(rounds, share) * teams_.work_items, rows).covering(rows * tile * teams_.padded),
                   places_, teams_.padded, softening_ * softening_, static_cast<uint32_t>(first), rounds, share,
                   pulls_);
    });
}

double Gravity::energy(const State& state) {
    const size_t pairs_per_team = size_t{teams_.lanes} * teams_.padded;
    energy_launches_(divide_up(state.count(), teams_.lanes), pairs_per_team, [&](size_t first, size_t teams) {
        sum_nearness_(teams * teams_.work_items, places_, state.count(), teams_.padded, softening_ * softening_,
                      static_cast<uint32_t>(first), nearness_);
    });
    const double mass = double{total_mass} / state.count();
    return mass / 2 * (sum_squared_speeds_(state.velocities, state.count()) - mass * sum_(nearness_, state.count()));
}

std::vector<Figure> Gravity::figures(const State& state) {
    if (std::exchange(has_moved_, false) && state.count() > 1) { // A lone body's energy is 0, and stays so.
        drifts_.push_back(static_cast<float>((energy(state) - first_energy_) / std::abs(first_energy_)));
        if (drifts_.size() > plotted_drifts) {
            drifts_.erase(drifts_.begin());
        }
    }
    return {{"energy_drift", double{std::abs(drifts_.back())}}};
}

void Gravity::show_controls(Controls& controls) {
    controls.plot("Total energy", drifts_);
}

Staging Gravity::staging() const {
    return {.camera = {{0, 0, 0}, params_.text("model") == "disc" ? 5.2f : 8.2f, {0.2f, -0.75f}},
            .floor = {.light = glm::vec3(0), .wall_light = {0.003f, 0.0035f, 0.009f}},
            .pace = params_.real("pace")};
}

} // namespace kernelarium::particles
