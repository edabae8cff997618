#include "engine/scene/scene.hpp"

namespace kernelarium {

Scene::Scene(GpuContext& gpu, Recipe recipe)
    : gpu_(&gpu), running_(std::make_unique<Running>(Running{std::move(recipe)})) {
    Recipe& kept = running_->recipe;
    running_->simulation = kept.type->create({gpu, kept.params, kept.seed, kept.document, kept.sketch, kept.loads});
    if (std::exchange(kept.is_stopped, false)) {
        simulation().stop();
    }
    if (!kept.view.empty()) {
        simulation().set_view(kept.view);
    }
    if (const auto saved = std::exchange(kept.saved, nullptr)) {
        restore(*saved);
    }
}

void Scene::restore(const SavedScene& saved) {
    simulation().restore(saved.state);
    running_->was_saved_paused = saved.state.has("paused");
    if (!saved.file.empty()) {
        running_->file = saved.file;
        simulation().mark_saved();
    }
    set(saved.settings);
}

StateWriter Scene::gather(StateWriter::Detail detail, bool is_paused) {
    StateWriter state(gpu_->device, detail);
    state.add_array(Preset::part_name, format_preset(preset(), params()));
    if (is_paused) {
        state.add_array("paused", std::string());
    }
    if (recipe().document.has_value() && type().save_document != nullptr) {
        type().save_document(recipe().document, state);
    }
    simulation().save(state);
    state.finish();
    return state;
}

void Scene::save(const Path& path, bool is_paused) {
    gather(StateWriter::Detail::everything, is_paused).write(path);
    running_->file = std::filesystem::absolute(path);
    simulation().mark_saved();
}

Recipe Scene::recipe_at(Tier tier) const {
    Recipe other = recipe().at(tier);
    other.view = simulation().view();
    return other;
}

bool Scene::is_change(const Setting& setting) const {
    return params().describe(setting.name).parse(setting.value) != params().value(setting.name);
}

std::optional<Recipe> Scene::recipe_with(const std::vector<Setting>& settings) const {
    bool restarts = false;
    bool changes_kind = false;
    for (const Setting& setting : settings) {
        if (const Parameter& parameter = params().describe(setting.name); parameter.resets && is_change(setting)) {
            restarts = true;
            changes_kind |= parameter.type == ParameterType::choice;
        }
    }
    if (!restarts) {
        return std::nullopt;
    }
    Recipe changed = recipe();
    apply_settings(settings, changed.params);
    if (changes_kind) {
        changed.view.clear(); // Another kind of scene may be of another size.
    }
    return changed;
}

void Scene::set(const std::vector<Setting>& settings) {
    if (auto changed = recipe_with(settings)) {
        *this = Scene(*gpu_, std::move(*changed));
        return;
    }
    for (const Setting& setting : settings) {
        if (is_change(setting)) {
            adjust(setting.name, setting.value);
        }
    }
}

void Scene::adjust(std::string_view name, std::string_view value) {
    const Parameters earlier = params();
    running_->recipe.params.set(name, value);
    try {
        simulation().parameter_changed(name);
    } catch (...) {
        running_->recipe.params = earlier;
        throw;
    }
}

void Scene::redeclare(const Schema& schema, const Sources& edits) {
    Recipe& kept = running_->recipe;
    kept.redeclare(schema);
    if (edits.contains(kept.sketch.name)) {
        kept.sketch.text = edits.at(kept.sketch.name);
    }
}

void Scene::step(int steps, glm::ivec2 size, Order order, float lag) {
    AcquireScope shared(gpu_->interop, order);
    Frame frame{shared, steps, size, lag};
    simulation().step(frame);
}

Preset Scene::preset() const {
    Preset heading = recipe().heading();
    heading.view = simulation().view();
    return heading;
}

void Scene::save_preset(const Path& path) const {
    write_file(path, format_preset(preset(), params()));
}

void Scene::require_exportable(const Path& path) const {
    kernelarium::require_exportable(type(), path);
    simulation().require_exportable(path);
    if (type().files_beside_export != nullptr) {
        type().files_beside_export(path, params());
    }
}

void Scene::export_to(const Path& path) {
    require_exportable(path);
    simulation().export_to(path);
}

} // namespace kernelarium
