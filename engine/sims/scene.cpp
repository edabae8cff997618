#include "engine/sims/scene.hpp"

namespace kernelarium {

Scene::Scene(Machine& machine, Recipe recipe, Rehearsal rehearsal)
    : machine_(&machine), rehearsal_(std::move(rehearsal)) {
    start(std::move(recipe));
}

void Scene::start(Recipe recipe) {
    auto next = std::make_unique<Running>(Running{std::move(recipe)});
    Recipe& kept = next->recipe;
    next->simulation = kept.type->create({*machine_, kept.params, kept.seed, kept.document, kept.sketch});
    if (!kept.view.empty()) {
        next->simulation->set_view(kept.view);
    }
    if (rehearsal_) {
        rehearsal_(*next->simulation);
    }
    running_ = std::move(next);
}

Recipe Scene::recipe_at(Tier tier) const {
    Recipe other = recipe().at(tier);
    other.view = simulation().view();
    return other;
}

void Scene::restart() {
    start(recipe());
}

void Scene::set(std::string_view name, std::string_view value) {
    set({Setting{std::string(name), std::string(value)}});
}

void Scene::set(const std::vector<Setting>& settings) {
    const auto is_change = [&](const Setting& setting) {
        return params().describe(setting.name).parse(setting.value) != params().value(setting.name);
    };
    bool restarts = false;
    bool changes_kind = false;
    for (const Setting& setting : settings) {
        if (const Parameter& parameter = params().describe(setting.name); parameter.resets && is_change(setting)) {
            restarts = true;
            changes_kind |= parameter.type == ParameterType::choice;
        }
    }
    if (restarts) {
        Recipe changed = recipe();
        apply_settings(settings, changed.params);
        if (changes_kind) {
            changed.view.clear(); // Another kind of scene may be of another size.
        }
        start(std::move(changed));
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

void Scene::step(int steps, glm::ivec2 size) {
    AcquireScope shared(machine_->interop);
    Frame frame{shared, steps, size};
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
}

void Scene::export_to(const Path& path) {
    require_exportable(path);
    simulation().export_to(path);
}

} // namespace kernelarium
