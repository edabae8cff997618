#include "tests/support/test_scene.hpp"

#include "engine/core/error.hpp"
#include "engine/scene/registry.hpp"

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

TestScene::TestScene(const SceneRequest& request, GpuContext& on)
    : scene(on, Recipe::from(request, Tier::cpu)), runner(on) {}

void TestScene::run(int frames, int steps) {
    for (int frame = 0; frame < frames; ++frame) {
        act({.seconds = steps * step_seconds}, steps);
    }
}

void TestScene::act(Input input, int steps) {
    input.size = size;
    for (const std::string& key : input.keys) {
        controls.press_key(scene, key);
    }
    runner.frame(scene, input, steps, {.output = runner.offscreen(size).output, .is_unread = true});
}

double TestScene::figure(std::string_view name) {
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
