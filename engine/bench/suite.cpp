#include "engine/bench/suite.hpp"

#include "engine/core/error.hpp"
#include "engine/scene/frame_runner.hpp"
#include "engine/scene/registry.hpp"

namespace kernelarium {

namespace {

constexpr int settling_frames = 60;

/// The scene that the app would show, as SIMULATION/scene/step and SIMULATION/scene/draw.
void run_scene_benchmarks(Bench& bench, const Recipe& recipe) {
    const std::string step_name = recipe.type->name + "/scene/step";
    const std::string draw_name = recipe.type->name + "/scene/draw";
    if (!bench.selects(step_name) && !bench.selects(draw_name)) {
        return;
    }
    const glm::ivec2 size = bench.picture_size();
    Scene scene(bench.gpu, recipe);
    FrameRunner runner(bench.gpu);
    const Output output = runner.offscreen(size).output;
    const auto step = [&](int steps) {
        scene.simulation().handle({.size = size, .seconds = steps * step_seconds});
        scene.step(steps, size);
    };
    for (int frame = 0; frame < settling_frames; ++frame) {
        step(4);
    }
    bench.run(step_name, [&](Trial& trial) {
        trial.measure([&] { step(1); });
        trial.count(1, "steps");
    });
    bench.run(draw_name, [&](Trial& trial) {
        trial.measure([&] {
            runner.draw(scene, output);
            glFinish();
        });
        trial.count(static_cast<double>(size.x) * size.y, "pixels");
        const Image picture = read_pixels(output.framebuffer, size);
        trial.check(std::ranges::count(picture.pixels, picture.pixels.front()) < std::ssize(picture.pixels));
    });
}

void run_simulation_benchmarks(Bench& bench, const SimulationType& type, SceneRequest request) {
    request.simulation = type.name;
    const Recipe recipe = Recipe::from(request, bench.tier);
    bench.document = recipe.document;
    bench.make_parameters = [&](const std::vector<Setting>& settings) {
        Parameters params = recipe.params;
        apply_settings(settings, params);
        apply_settings(request.settings, params);
        return params;
    };
    if (type.run_benchmarks != nullptr) {
        type.run_benchmarks(bench);
    }
    run_scene_benchmarks(bench, recipe);
}

bool has_parameters(const SimulationType& type, const std::vector<Setting>& settings) {
    const Parameters params = default_parameters(type, Tier::cpu);
    return std::ranges::all_of(settings, [&](const Setting& setting) {
        return std::ranges::count(params.schema(), setting.name, &Parameter::name) > 0;
    });
}

} // namespace

void run_suite(Bench& bench, const SceneRequest& request) {
    if (!request.sketch.empty() || !request.file.empty()) {
        run_simulation_benchmarks(
            bench, request.sketch.empty() ? simulation_for(request.file) : simulation_for_programs(), request);
        return;
    }
    if (request.settings.empty()) {
        run_ceiling_benchmarks(bench);
        run_primitive_benchmarks(bench);
        run_handover_benchmarks(bench);
    }
    bool any_has_them = false;
    for (const SimulationType& type : simulation_types()) {
        if (has_parameters(type, request.settings)) {
            run_simulation_benchmarks(bench, type, request);
            any_has_them = true;
        }
    }
    if (!any_has_them) {
        throw InputError("no simulation has every parameter given with --set. `kernelarium params NAME` lists them");
    }
}

} // namespace kernelarium
