#include "engine/sims/recipe.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/sims/registry.hpp"

namespace kernelarium {

namespace {

/// "Dam break" finds dam-break.
std::string as_preset_name(std::string_view text) {
    std::string name = lowercase(trim(text));
    std::ranges::replace_if(
        name, [](char letter) { return letter == ' ' || letter == '_'; }, '-');
    return name;
}

Preset find_preset(const std::string& name, const SimulationType* type) {
    std::vector<std::string> names;
    for (const BuiltInPreset& built_in : built_in_presets()) {
        if (type == nullptr || built_in.preset.simulation == type->name) {
            if (built_in.name == as_preset_name(name)) {
                return built_in.preset;
            }
            names.push_back(built_in.name);
        }
    }
    if (!Path(name).has_extension() && !std::filesystem::exists(name)) {
        names.emplace_back("a .toml file");
        throw InputError("there is no preset named '{}'. Choose {}", name, list_alternatives(names));
    }
    Preset preset = Preset::load(name);
    if (type != nullptr && preset.simulation != type->name) {
        throw InputError("{} is a preset for {}, not for {}", name, preset.simulation, type->name);
    }
    return preset;
}

void apply_preset(const Preset& preset, const std::string& name, bool gpu_defaults, Parameters& params) {
    try {
        apply_settings(preset.settings, params);
        if (gpu_defaults) {
            apply_settings(preset.gpu_settings, params);
        }
    } catch (const InputError& error) {
        throw InputError("{}: {}", name, error.what());
    }
}

} // namespace

void apply_settings(const std::vector<Setting>& settings, Parameters& params) {
    // In the schema's order, because setting one parameter can put a later one back to its default.
    auto ordered = settings;
    std::ranges::stable_sort(ordered, {}, [&](const Setting& setting) { return &params.describe(setting.name); });
    for (const Setting& setting : ordered) {
        params.set(setting.name, setting.value);
    }
}

Recipe Recipe::from(const SceneRequest& request, bool gpu_defaults) {
    const SimulationType* type = request.simulation.empty() ? nullptr : &simulation_named(request.simulation);
    Preset preset;
    if (!request.preset.empty()) {
        preset = find_preset(request.preset, type);
        type = &simulation_named(preset.simulation);
    }
    if (type == nullptr) {
        type = request.file.empty() ? &simulation_types().front() : &simulation_for(request.file);
    }
    Recipe recipe{.type = type,
                  .params = default_parameters(*type, gpu_defaults),
                  .seed = request.seed.value_or(preset.seed.value_or(1)),
                  .file = request.file.empty() ? preset.file : request.file};
    apply_preset(preset, request.preset, gpu_defaults, recipe.params);
    apply_settings(request.settings, recipe.params);
    if (recipe.file.empty()) {
        return recipe;
    }
    if (type->load == nullptr) {
        throw InputError("{} opens no files", type->name);
    }
    recipe.document = type->load(recipe.file, recipe.params);
    if (request.file.empty()) { // The preset was saved with this file open, so its values are the later ones.
        apply_preset(preset, request.preset, gpu_defaults, recipe.params);
    }
    apply_settings(request.settings, recipe.params);
    return recipe;
}

void require_exportable(const SimulationType& type, const Path& path) {
    if (type.exports.empty()) {
        throw InputError("{} has nothing to export. Use --screenshot for its picture", type.name);
    }
    if (std::ranges::count(type.exports, extension_of(path)) == 0) {
        throw InputError("cannot export {} as {}: end the name in {}", type.name, path.string(),
                         list_alternatives(type.exports));
    }
    require_writable(path);
}

} // namespace kernelarium
