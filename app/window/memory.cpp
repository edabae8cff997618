#include "app/window/memory.hpp"

#include "engine/compute/failure.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/progress.hpp"
#include "engine/sims/registry.hpp"

namespace kernelarium {

namespace fs = std::filesystem;

namespace {

constexpr const char* preferences_name = "window.json";

/// Without the parameters that edited kernels have added, since the next run starts with the built-in ones.
std::string as_built_in(const Scene& scene) {
    const std::string& sketch = scene.recipe().sketch.name;
    Parameters params = scene.params();
    params.redeclare(schema_of(scene.type(), {sketch, sketch.empty() ? "" : std::string(asset(sketch))}));
    return format_preset(scene.preset(), params);
}

std::string without_view(const Recipe& recipe) {
    return format_preset(recipe.heading(), recipe.params);
}

} // namespace

Memory::Memory(Path folder, Messages& messages) : folder_(std::move(folder)), messages_(messages) {
    if (!folder_.empty()) {
        messages_.attempt([this] { preferences = Preferences::load(folder_ / preferences_name); });
    }
}

// Sizes that suit a GPU would bring a CPU to a halt.
Path Memory::scene_file(Run& run, const SimulationType& type) const {
    return folder_ / (run.machine().is_gpu_class() ? "gpu" : "cpu") / (type.name + ".toml");
}

void Memory::bring_back(Run& run, const SimulationType& type) {
    const SceneRequest defaults{.simulation = type.name, .seed = run.options().scene.seed};
    if (std::error_code unreadable; !folder_.empty() && fs::exists(scene_file(run, type), unreadable)) {
        try {
            return run.start({.simulation = type.name, .preset = scene_file(run, type), .seed = defaults.seed});
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& failure) {
            messages_.tell(fmt::format("{} starts with its defaults: {}", type.title, describe_failure(failure)), true);
            stand_ins_[&type] = without_view(Recipe::from(defaults, run.machine().is_gpu_class()));
        }
    }
    run.start(defaults);
}

void Memory::keep(Run& run) const {
    if (folder_.empty()) {
        return;
    }
    try {
        for (const auto& [type, scene] : run.scenes()) {
            fs::create_directories(scene_file(run, *type).parent_path());
            const bool stands_in = stand_ins_.contains(type) && stand_ins_.at(type) == without_view(scene.recipe());
            if (!stands_in && !scene.recipe().has_users_sketch()) { // That is a program, so it never starts by itself.
                write_file(scene_file(run, *type), as_built_in(scene));
            }
        }
        preferences.save(folder_ / preferences_name);
    } catch (const std::exception& failure) {
        messages_.tell(fmt::format("the settings were not saved: {}", failure.what()), true);
    }
}

} // namespace kernelarium
