#include "engine/sims/scene.hpp"

namespace kernelarium {

Scene::Scene(Machine& machine, Recipe recipe, Trial trial) : machine_(&machine), trial_(std::move(trial)) {
    start(std::move(recipe));
}

void Scene::start(Recipe recipe) {
    auto next = std::make_unique<Running>(Running{std::move(recipe)});
    Recipe& kept = next->recipe;
    next->simulation = kept.type->create({*machine_, kept.params, kept.seed, kept.document, kept.sketch});
    if (!kept.view.empty()) {
        next->simulation->set_view(kept.view);
    }
    if (trial_) {
        trial_(*next->simulation);
    }
    running_ = std::move(next);
}

void Scene::restart() {
    start(recipe());
}

void Scene::set(std::string_view name, std::string_view value) {
    if (params().describe(name).parse(value) == params().value(name)) {
        return;
    }
    if (params().describe(name).resets) {
        Recipe changed = recipe();
        changed.params.set(name, value);
        if (params().describe(name).type == ParameterType::choice) {
            changed.view.clear(); // Another kind of scene may be of another size.
        }
        start(std::move(changed));
        return;
    }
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
    kept.params.redeclare(schema);
    if (edits.contains(kept.sketch.name)) {
        kept.sketch.text = edits.at(kept.sketch.name);
    }
    simulation().code_changed();
}

void Scene::step(int steps, glm::ivec2 size) {
    AcquireScope shared(machine_->interop);
    Frame frame{shared, steps, size};
    simulation().step(frame);
}

void Scene::save_preset(const Path& path) const {
    Preset heading = recipe().heading();
    heading.view = running_->simulation->view();
    write_file(path, format_preset(heading, params()));
}

void Scene::export_to(const Path& path) {
    require_exportable(type(), path);
    simulation().export_to(path);
}

} // namespace kernelarium
