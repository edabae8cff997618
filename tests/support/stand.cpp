#include "tests/support/stand.hpp"

#include "engine/core/error.hpp"
#include "engine/sims/registry.hpp"

#include <numeric>

namespace kernelarium::test {

std::vector<Setting> settings(const std::vector<std::string>& assignments) {
    std::vector<Setting> parsed;
    std::ranges::transform(assignments, std::back_inserter(parsed), Setting::parse);
    return parsed;
}

Parameters parameters(std::string_view simulation, const std::vector<std::string>& assignments) {
    Parameters params = default_parameters(simulation_named(simulation), Tier::cpu);
    apply_settings(settings(assignments), params);
    return params;
}

Stand::Stand(const SceneRequest& request, Machine& on) : scene(on, Recipe::from(request, Tier::cpu)), player(on) {}

void Stand::run(int frames, int steps) {
    for (int frame = 0; frame < frames; ++frame) {
        act({.seconds = steps * step_seconds}, steps);
    }
}

void Stand::act(Input input, int steps) {
    input.size = size;
    player.frame(scene, input, steps, player.offscreen(size));
}

double Stand::figure(std::string_view name) {
    for (const Figure& figure : scene.simulation().figures()) {
        if (figure.name == name) {
            return std::visit([](auto number) { return static_cast<double>(number); }, figure.value);
        }
    }
    throw Error("{} reports no figure named {}", scene.type().name, name);
}

double share_changed(const Image& before, const Image& after) {
    const double changed = std::transform_reduce(before.pixels.begin(), before.pixels.end(), after.pixels.begin(), 0.0,
                                                 std::plus(), std::not_equal_to());
    return changed / before.pixels.size();
}

} // namespace kernelarium::test
