#pragma once

#include "engine/scene/recipe.hpp"

namespace kernelarium {

/// A running simulation with the recipe that it was made from.
class Scene {
public:
    Scene(GpuContext& gpu, Recipe recipe);

    const Recipe& recipe() const { return running_->recipe; }
    const SimulationType& type() const { return *recipe().type; }
    const Parameters& params() const { return recipe().params; }
    Simulation& simulation() { return *running_->simulation; }
    const Simulation& simulation() const { return *running_->simulation; }

    /// To start it again with another tier's sizes, seen from where the camera is now.
    Recipe recipe_at(Tier tier) const;

    /// What these settings would start, if one of them needs a restart.
    std::optional<Recipe> recipe_with(const std::vector<Setting>& settings) const;
    /// In the schema's order, with one restart at most. If it throws, the scene goes on, with those before the refused
    /// one.
    void set(const std::vector<Setting>& settings);
    void set(const std::string& name, const std::string& value) { set({Setting{name, value}}); }
    void restart() { *this = Scene(*gpu_, recipe()); }

    /// Takes the parameters and the sketch that its programs have just been rebuilt with.
    void redeclare(const Schema& schema, const Sources& edits);

    /// Runs one frame's kernels inside an acquire scope.
    void step(int steps, glm::ivec2 size, Order order = Order::portable, float lag = 0);

    /// What a saved preset starts with, and the camera as it is now.
    Preset preset() const;
    void save_preset(const Path& path) const;
    /// Everything that a scene file holds, as it is now.
    StateWriter gather(StateWriter::Detail detail, bool is_paused);
    void save(const Path& path, bool is_paused = false);
    /// The scene file that it was opened from or last saved to, if it has not started again since.
    const Path& file() const { return running_->file; }
    /// Whether time stood still when that was saved.
    bool was_saved_paused() const { return running_->was_saved_paused; }
    /// Throws InputError if export_to() would refuse the file at once.
    void require_exportable(const Path& path) const;
    void export_to(const Path& path);

private:
    /// On the heap, because the simulation refers to the recipe.
    struct Running {
        Recipe recipe;
        std::unique_ptr<Simulation> simulation;
        Path file;
        bool was_saved_paused = false;
    };

    void restore(const SavedScene& saved);
    bool is_change(const Setting& setting) const;
    void adjust(std::string_view name, std::string_view value);

    GpuContext* gpu_;
    std::unique_ptr<Running> running_;
};

} // namespace kernelarium
