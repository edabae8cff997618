#include "engine/scene/undo_history.hpp"

namespace kernelarium {

void UndoHistory::follow(const Scene& scene) {
    if (std::string subject = scene.recipe().sketch.name + '\n' + scene.recipe().file.string(); subject != subject_) {
        *this = {};
        subject_ = std::move(subject);
    }
    if (std::exchange(simulation_, &scene.simulation()) != &scene.simulation() ||
        simulation_->edits_made() < edits_seen_) {
        std::erase(past_, std::nullopt); // Its edits went with the earlier simulation.
        std::erase(future_, std::nullopt);
        edits_seen_ = 0;
    }
    for (; edits_seen_ < simulation_->edits_made(); ++edits_seen_) {
        add(std::nullopt);
    }
}

void UndoHistory::note_change(const Parameters& before, const Scene& scene) {
    const std::string subject = subject_;
    follow(scene);
    const bool is_same =
        std::ranges::equal(settings_of(before), settings_of(scene.params()), {}, &Setting::value, &Setting::value);
    if (subject == subject_ && !is_in_gesture_ && !is_same) {
        add(settings_of(before));
        is_in_gesture_ = true;
    }
}

void UndoHistory::add(Step step) {
    future_.clear();
    past_.push_back(std::move(step));
    if (past_.size() > most_steps) {
        past_.erase(past_.begin());
    }
}

void UndoHistory::cross(Scene& scene, const Apply& apply, std::vector<Step>& from, std::vector<Step>& to,
                        bool (Simulation::*cross_edit)()) {
    // A simulation may forget its oldest edits sooner than this history does.
    while (!from.empty() && !from.back() && !(scene.simulation().*cross_edit)()) {
        from.pop_back();
    }
    if (from.empty()) {
        return;
    }
    Step way_back;
    if (const Step& step = from.back()) {
        way_back = settings_of(scene.params());
        apply(still_allowed(*step, scene.params().schema()));
    }
    from.pop_back();
    to.push_back(std::move(way_back));
    follow(scene);
}

} // namespace kernelarium
