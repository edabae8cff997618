#pragma once

#include "engine/scene/scene.hpp"

namespace kernelarium {

/// One simulation's changes of parameters and its own edits, in the order in which they were made.
/// It starts afresh when another file or sketch is opened.
class UndoHistory {
public:
    static constexpr size_t most_steps = 200;

    /// Notes the simulation's new edits. Call it after each frame, and after the scene has started again.
    void follow(const Scene& scene);
    /// Notes that the parameters were `before` a moment ago. Changes are one step until end_gesture().
    void note_change(const Parameters& before, const Scene& scene);
    void end_gesture() { is_in_gesture_ = false; }

    bool can_undo() const { return !past_.empty(); }
    bool can_redo() const { return !future_.empty(); }
    /// `apply` sets a step's parameters on the scene. If these throw, the step stays where it was.
    using Apply = std::function<void(const std::vector<Setting>&)>;
    void undo(Scene& scene, const Apply& apply) { cross(scene, apply, past_, future_, &Simulation::undo_edit); }
    void redo(Scene& scene, const Apply& apply) { cross(scene, apply, future_, past_, &Simulation::redo_edit); }

private:
    /// The parameters on the other side of the step, or nothing for one of the simulation's own edits.
    using Step = std::optional<std::vector<Setting>>;

    void add(Step step);
    void cross(Scene& scene, const Apply& apply, std::vector<Step>& from, std::vector<Step>& to,
               bool (Simulation::*cross_edit)());

    std::vector<Step> past_;
    std::vector<Step> future_;
    bool is_in_gesture_ = false;
    std::string subject_;
    const Simulation* simulation_ = nullptr;
    int64_t edits_seen_ = 0;
};

} // namespace kernelarium
