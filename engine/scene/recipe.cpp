#include "engine/scene/recipe.hpp"

#include "engine/assets/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"
#include "engine/scene/registry.hpp"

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
    for (const SimulationType& owner : simulation_types()) { // The first with this name wins.
        for (const BuiltInPreset& built_in : built_in_presets()) {
            if (built_in.preset.simulation != owner.name || (type != nullptr && type != &owner)) {
                continue;
            }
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

SourceFile choose_sketch(const SimulationType& type, const SceneRequest& request, const Preset& preset) {
    if (!request.sketch.empty()) {
        return {std::filesystem::absolute(request.sketch).lexically_normal(),
                read_file(request.sketch, max_sketch_bytes)};
    }
    if (type.usual_program.empty()) {
        return {};
    }
    const std::string name =
        preset.sketch.empty() ? type.usual_program : type.usual_program.parent_path() / (preset.sketch + ".cl");
    if (!assets().contains(name)) {
        throw InputError(
            "{0} belongs to the sketch {1}. A sketch is a program, so a preset or a scene never starts one. If you "
            "trust it, open it first, or run: kernelarium {1} --preset {0}",
            request.preset, preset.sketch);
    }
    return {name, std::string(asset(name))};
}

/// A screenshot has only the names of the files that were open.
void locate_files(Preset& preset, const SceneRequest& request, const Schema& schema) {
    const auto locate = [&](const Path& file) {
        const Path beside = Path(request.preset).parent_path() / file.filename();
        const auto known = std::ranges::find(request.known_files, file.filename(), &Path::filename);
        if (!std::filesystem::exists(beside) && known == request.known_files.end()) {
            throw InputError("{} shows {}. Put that file beside it, or open that file first", request.preset,
                             file.filename().string());
        }
        return std::filesystem::exists(beside) ? beside : *known;
    };
    if (!preset.file.empty() && request.file.empty()) {
        preset.file = locate(preset.file);
    }
    for (Setting& setting : preset.settings) {
        const auto parameter = std::ranges::find(schema, setting.name, &Parameter::name);
        if (parameter != schema.end() && parameter->names_file && !setting.value.empty()) {
            setting.value = locate(setting.value);
        }
    }
}

Parameters starting_parameters(const Recipe& recipe, Tier tier) {
    Parameters params(recipe.params.schema(), tier);
    apply_settings(recipe.preset.settings_at(tier), params);
    apply_settings(recipe.settings, params);
    if (recipe.document.has_value()) {
        recipe.type->fit_to(recipe.document, params);
        if (!recipe.file_follows_preset) {
            apply_settings(recipe.preset.settings_at(tier), params);
        }
        apply_settings(recipe.settings, params);
    }
    return params;
}

/// At every tier, so that a mistake in a preset does not wait for another device.
void require_valid(const Preset& preset, const std::string& name, Parameters params) {
    try {
        for (const Tier tier : all_tiers) {
            apply_settings(preset.settings_at(tier), params);
        }
    } catch (const InputError& error) {
        throw InputError("{}: {}", name, error.what());
    }
}

/// A scene that has been moved together with the files that it refers to finds them beside it.
void prepare_saved_preset(Preset& preset, const Path& scene_file, const Schema& schema) {
    const auto locate = [&](const Path& file) {
        const Path beside = scene_file.parent_path() / file.filename();
        return !file.empty() && !std::filesystem::exists(file) && std::filesystem::exists(beside) ? beside : file;
    };
    preset.file = locate(preset.file);
    std::vector<Setting> declared; // Edited kernels may have added others.
    for (const Setting& setting : preset.settings) {
        for (const Parameter& parameter : schema) {
            if (lowercase(parameter.name) == setting.name) {
                declared.push_back(
                    {setting.name, parameter.names_file ? locate(setting.value).string() : setting.value});
            }
        }
    }
    preset.settings = declared;
}

std::shared_ptr<const SavedScene> read_saved_scene(const SceneRequest& request, const Parameters& saved_params) {
    if (request.seed || !request.file.empty()) {
        throw InputError("{} has its own seed and file. Leave out {}", request.preset,
                         request.seed ? "--seed" : request.file.string());
    }
    for (const Setting& setting : request.settings) {
        const Parameter& parameter = saved_params.describe(setting.name);
        if (parameter.parse(setting.value) != saved_params.value(setting.name) && parameter.resets) {
            throw InputError("setting {} would start again, without what {} holds. Leave one of them out", setting.name,
                             request.preset);
        }
    }
    const Path file = request.is_recovery ? Path() : std::filesystem::absolute(request.preset);
    return request.saved
               ? request.saved
               : std::make_shared<SavedScene>(SavedScene{StateReader(request.preset), file, request.settings});
}

std::any read_document(const Recipe& recipe) {
    const SimulationType& type = *recipe.type;
    if (type.read == nullptr) {
        throw InputError("{} opens no files", type.name);
    }
    checkpoint("Reading " + recipe.file.filename().string());
    return recipe.saved && type.restore_document != nullptr ? type.restore_document(recipe.saved->state)
                                                            : type.read(recipe.file, recipe.params);
}

} // namespace

std::vector<Setting> settings_of(const Parameters& params) {
    std::vector<Setting> settings;
    for (const Parameter& parameter : params.schema()) {
        settings.push_back({parameter.name, params.format(parameter.name)});
    }
    return settings;
}

std::vector<Setting> still_allowed(std::vector<Setting> settings, const Schema& schema) {
    std::erase_if(settings, [&](const Setting& setting) {
        const auto parameter = std::ranges::find(schema, setting.name, &Parameter::name);
        return parameter == schema.end() || !parameter->allows(setting.value);
    });
    return settings;
}

void apply_settings(const std::vector<Setting>& settings, Parameters& params) {
    // In the schema's order, because setting one parameter can put a later one back to its default.
    auto ordered = settings;
    std::ranges::stable_sort(ordered, {}, [&](const Setting& setting) { return &params.describe(setting.name); });
    for (const Setting& setting : ordered) {
        params.set(setting.name, setting.value);
    }
}

Recipe Recipe::from(const SceneRequest& request, Tier tier, const Sources& edits) {
    const std::string name = request.sketch.empty() ? request.simulation : simulation_for_programs().name;
    const SimulationType* type = name.empty() ? nullptr : &simulation_named(name);
    Preset preset;
    if (!request.preset.empty()) {
        preset = find_preset(request.preset, type);
        type = &simulation_named(preset.simulation);
    }
    if (type == nullptr) {
        type = request.file.empty() ? &simulation_types().front() : &simulation_for(request.file);
    }
    SourceFile sketch = choose_sketch(*type, request, preset);
    Schema schema = schema_of(*type, sketch, edits);
    if (extension_of(request.preset) == ".png") {
        locate_files(preset, request, schema);
    }
    const bool is_saved = is_scene_file(request.preset);
    if (is_saved) {
        prepare_saved_preset(preset, request.preset, schema);
    }
    Recipe recipe{.type = type,
                  .params = {std::move(schema), tier},
                  .seed = request.seed.value_or(preset.seed.value_or(1)),
                  .file = request.file.empty() ? preset.file : request.file,
                  .sketch = std::move(sketch),
                  .view = request.file.empty() ? preset.view : View(),
                  .preset = preset,
                  .settings = is_saved ? std::vector<Setting>() : request.settings,
                  .file_follows_preset = !request.file.empty(),
                  .loads = request.loads,
                  .is_stopped = request.is_stopped};
    if (!request.loads.empty() && (is_saved || type->usual_program.empty())) {
        throw InputError("--load fills a sketch's buffers as it starts, and {} does not start one",
                         is_saved ? request.preset : type->name);
    }
    require_valid(preset, request.preset, recipe.params);
    recipe.params = starting_parameters(recipe, tier);
    recipe.saved = is_saved ? read_saved_scene(request, recipe.params) : nullptr;
    if (recipe.file.empty()) {
        return recipe;
    }
    recipe.document = request.document.has_value() ? request.document : read_document(recipe);
    recipe.params = starting_parameters(recipe, tier);
    for (const Setting& setting : recipe.settings) {
        if (type->require_applicable != nullptr) {
            type->require_applicable(recipe.document, recipe.params, setting.name);
        }
    }
    return recipe;
}

Recipe Recipe::at(Tier tier) const {
    const Parameters start = starting_parameters(*this, params.tier());
    const Parameters other_start = starting_parameters(*this, tier);
    Recipe other = *this;
    other.params = {params.schema(), tier};
    for (const Parameter& parameter : params.schema()) {
        const std::string& name = parameter.name;
        const auto has_same_default = [&](const Parameters& those) {
            return those.default_value(name) == params.default_value(name);
        };
        if (params.value(name) == start.value(name) && has_same_default(start)) {
            other.params.set(name, other_start.format(name));
        } else if (params.value(name) != params.default_value(name)) {
            other.params.set(name, params.format(name));
        }
    }
    return other;
}

void Recipe::redeclare(const Schema& schema) {
    params.redeclare(schema);
    settings = still_allowed(settings, schema);
    preset.settings = still_allowed(preset.settings, schema);
    for (auto& [tier, table] : preset.gpu_settings) {
        table = still_allowed(table, schema);
    }
}

bool Recipe::is_adjusted() const {
    return !params.has_values_of(starting_parameters(*this, params.tier()));
}

SceneRequest read_ahead(SceneRequest request) {
    const Recipe recipe = Recipe::from(request, Tier::cpu);
    if (recipe.type->require_possible != nullptr) {
        recipe.type->require_possible(recipe.params);
    }
    request.document = recipe.document;
    request.saved = recipe.saved;
    return request;
}

std::vector<Path> Recipe::files_read() const {
    const bool has_more = document.has_value() && type->files_behind != nullptr;
    std::vector<Path> files = has_more ? type->files_behind(document) : std::vector<Path>();
    files.push_back(file);
    files.emplace_back(has_users_sketch() ? sketch.name : "");
    for (const Parameter& parameter : params.schema()) {
        files.emplace_back(parameter.names_file ? params.text(parameter.name) : "");
    }
    for (const auto& [buffer, loaded] : loads) {
        files.push_back(loaded);
    }
    std::erase(files, Path());
    return files;
}

Preset Recipe::heading() const {
    return {.simulation = type->name,
            .seed = seed,
            .sketch = has_users_sketch() ? sketch.name : Path(sketch.name).stem().string(),
            .file = file};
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
