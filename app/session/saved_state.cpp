#include "app/session/saved_state.hpp"

#include "engine/assets/assets.hpp"
#include "engine/core/clock.hpp"
#include "engine/core/progress.hpp"
#include "engine/gpu/compute/failure.hpp"
#include "engine/scene/registry.hpp"

namespace kernelarium {

namespace fs = std::filesystem;

namespace {

constexpr const char* preferences_name = "window.json";
constexpr double seconds_between_settings = 0.5;
constexpr double seconds_between_moving_views = 5;

/// Without the parameters that edited kernels have added, since the next run starts with the built-in ones.
/// Sizes that the user has left alone are written for every tier, so that they go on following it.
std::string as_built_in(Recipe recipe, const Preset& heading) {
    const std::string sketch = recipe.sketch.name;
    recipe.redeclare(schema_of(*recipe.type, {sketch, sketch.empty() ? "" : std::string(asset(sketch))}));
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
    std::string text = format_preset(heading, tiers.front());
    for (const Parameters& params : std::span(tiers).subspan(1)) {
        text += sizes.empty() ? "" : format_tier_table(params, sizes);
    }
    return text;
}

std::string without_view(const Recipe& recipe) {
    return format_preset(recipe.heading(), recipe.params);
}

} // namespace

SavedState::SavedState(Path folder, Messages& messages) : folder_(std::move(folder)), messages_(messages) {
    if (!folder_.empty()) {
        messages_.attempt([this] { preferences = Preferences::load(folder_ / preferences_name); });
    }
    kept_preferences_ = preferences;
}

// Sizes that were chosen on a GPU would bring a CPU to a halt.
Path SavedState::scene_file(Scenes& scenes, const SimulationType& type) const {
    const GpuContext& gpu = scenes.gpu();
    return folder_ / (gpu.device.info().kind != DeviceKind::cpu && !gpu.gl.is_software ? "gpu" : "cpu") /
           (type.name + ".toml");
}

void SavedState::bring_back(Scenes& scenes, const SceneRequest& defaults, std::optional<WarmUp> warm_up) {
    const SimulationType& type = simulation_named(defaults.simulation);
    if (std::error_code unreadable; !folder_.empty() && fs::exists(scene_file(scenes, type), unreadable)) {
        try {
            const SceneRequest saved{
                .simulation = type.name, .preset = scene_file(scenes, type), .seed = defaults.seed};
            Recipe recipe = scenes.recipe_for(saved);
            if (!type.work_parameter.empty()) {
                recipe.params.set(type.work_parameter, "false");
            }
            return scenes.start(recipe, warm_up);
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& failure) {
            messages_.tell(fmt::format("{} starts with its defaults: {}", type.title, describe_failure(failure)), true);
            stand_ins_[&type] = without_view(Recipe::from(defaults, scenes.tier()));
        }
    }
    scenes.start(scenes.recipe_for(defaults), warm_up);
}

void SavedState::keep_when_due(Scenes& scenes) {
    if (now() - looked_at_ > seconds_between_settings && !writer_.is_busy()) {
        looked_at_ = now();
        write_changes(scenes, seconds_between_moving_views);
    }
}

void SavedState::keep(Scenes& scenes) {
    write_changes(scenes, 0);
    writer_.wait();
}

void SavedState::write_changes(Scenes& scenes, double seconds_between_views) {
    if (folder_.empty()) {
        return;
    }
    for (const auto& [type, scene] : scenes.all()) {
        const Path file = scene_file(scenes, *type);
        const Preset heading = scene.preset();
        const auto is_like = [&, &params = scene.params()](const Kept& kept) {
            const Preset& was = kept.heading;
            return kept.params.has_values_of(params) &&
                   std::tie(was.seed, was.sketch, was.file) == std::tie(heading.seed, heading.sketch, heading.file) &&
                   (was.view == heading.view || now() - kept.at < seconds_between_views);
        };
        if (kept_.contains(file) && is_like(kept_.at(file))) {
            continue;
        }
        kept_.insert_or_assign(file, Kept{scene.params(), heading, now()});
        const bool stands_in = stand_ins_.contains(type) && stand_ins_.at(type) == without_view(scene.recipe());
        if (!stands_in && !scene.recipe().has_users_sketch()) { // That is a program, so it never starts by itself.
            stand_ins_.erase(type);
            writer_.add(
                [file, heading, recipe = scene.recipe()] { write_with_folders(file, as_built_in(recipe, heading)); });
        }
    }
    if (std::exchange(kept_preferences_, preferences) != preferences) {
        writer_.add([file = folder_ / preferences_name, copy = preferences] {
            fs::create_directories(file.parent_path());
            copy.save(file);
        });
    }
}

} // namespace kernelarium
