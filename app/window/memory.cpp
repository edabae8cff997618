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
/// Sizes that the user has left alone are written for every tier, so that they go on following it.
std::string as_built_in(const Scene& scene) {
    Recipe recipe = scene.recipe();
    const std::string sketch = recipe.sketch.name;
    recipe.redeclare(schema_of(scene.type(), {sketch, sketch.empty() ? "" : std::string(asset(sketch))}));
    std::vector<Parameters> tiers;
    std::set<std::string> sizes;
    for (const Tier tier : all_tiers) {
        tiers.push_back(recipe.at(tier).params);
        for (const Parameter& parameter : recipe.params.schema()) {
            if (tiers.back().value(parameter.name) != tiers.front().value(parameter.name)) {
                sizes.insert(parameter.name);
            }
        }
    }
    std::string text = format_preset(scene.preset(), tiers.front());
    for (const Parameters& params : std::span(tiers).subspan(1)) {
        text += sizes.empty() ? "" : format_tier_table(params, sizes);
    }
    return text;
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

// Sizes that were chosen on a GPU would bring a CPU to a halt.
Path Memory::scene_file(Run& run, const SimulationType& type) const {
    const Machine& machine = run.machine();
    return folder_ / (machine.device.info().kind != DeviceKind::cpu && !machine.gl.is_software ? "gpu" : "cpu") /
           (type.name + ".toml");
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
            stand_ins_[&type] = without_view(Recipe::from(defaults, run.tier()));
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
