#pragma once

#include "engine/core/view.hpp"
#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/params/parameters.hpp"
#include "engine/rendering/compositor.hpp"
#include "engine/rendering/input.hpp"
#include "engine/scene/controls.hpp"
#include "kernels/common.hpp"

#include <any>

namespace kernelarium {

class Bench;

/// Time advances in steps of this length, whatever the refresh rate.
constexpr float step_seconds = common_cl::STEP_SECONDS;

/// What a simulation is made from. All of it outlives the simulation.
struct SimulationContext {
    GpuContext& gpu;
    Parameters& params; ///< Always the current values. The simulation may change them too.
    uint32_t seed;
    /// What SimulationType::read returned, or empty. A restart copies it, so a large one is a shared_ptr.
    const std::any& document;
    const SourceFile& sketch; ///< Empty unless the simulation runs sketches.
};

/// What a simulation is given to compute one frame.
struct Frame {
    AcquireScope& shared;
    int steps;       ///< From 0 to 4. With 0, time stands still, but the camera or a parameter may have changed.
    glm::ivec2 size; ///< Of the picture, in pixels.
};

/// A number that a simulation reports in the panel and in --stats, such as its population.
struct Figure {
    std::string name;
    std::variant<int64_t, double> value;
};

/// Each frame calls handle, step and draw, in that order.
/// An InputError from any call is shown to the user and pauses the run, so throw it before changing anything.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// Moves the camera and notes edits. It is called in every frame, paused or not.
    virtual void handle(const Input& input) = 0;
    /// Runs the kernels.
    virtual void step(Frame& frame) = 0;
    /// Covers every pixel of the bound target.
    virtual void draw(glm::ivec2 size) = 0;
    virtual Look look() const { return {}; }

    /// The camera, for presets and the next start. Setting it may come before the first step, with any names and
    /// values.
    virtual View view() const { return {}; }
    virtual void set_view(const View& /*view*/) {}
    /// True while it holds something made by hand that no export has saved, such as a drawn pattern.
    virtual bool has_unsaved_work() const { return false; }
    /// Counts the edits of its own that can be undone, such as strokes of a pen. It never falls, so that the app can
    /// see each new one and keep it in order with changes of parameters.
    virtual int64_t edits_made() const { return 0; }
    /// False if there is no edit left to take back, or to make again.
    virtual bool undo_edit() { return false; }
    virtual bool redo_edit() { return false; }

    /// For a parameter without the `reset` flag, which already has its new value. Throwing takes that value back.
    virtual void parameter_changed(std::string_view /*name*/) {}
    /// Its kernels have been built again from edited source, and there may be new parameters.
    virtual void code_changed() {}
    /// Called a few times a second at most, outside any acquire scope.
    virtual std::vector<Figure> figures() = 0;
    /// Its keys, and the buttons above its other controls, as they are now. They last until the next call to it.
    virtual std::vector<Action> actions(Requests& /*requests*/) { return {}; }
    virtual void show_controls(Controls& /*controls*/) {}
    /// Throws InputError if the scene, as it is now, does not suit a file with this one of the type's export
    /// extensions.
    virtual void require_exportable(const Path& /*path*/) const {}
    /// `path` has passed that test. No acquire scope is open. Any checkpoint() may end it.
    virtual void export_to(const Path& /*path*/) {}
};

/// What the app knows about a simulation before starting it. Each folder engine/sims/NAME/ defines
/// `SimulationType kernelarium::NAME::type()`, and its parameters are those of kernels/NAME/NAME.cl.
struct SimulationType {
    std::string name;
    std::string title;
    int key = 0;            ///< The number key that selects it, and its place in the switcher.
    std::string mouse_help; ///< One line on what the mouse and the keys do.
    std::unique_ptr<Simulation> (*create)(const SimulationContext&);
    void (*run_benchmarks)(Bench&) = nullptr;

    std::vector<std::string> opens; ///< The endings of the files that it reads, in lower case: ".rle", ".rle.gz".
    /// Reads a file, with no device. The user's own settings have been applied.
    std::any (*read)(const Path& path, const Parameters& params) = nullptr;
    /// Sets the parameters that such a document dictates. The user's own settings are applied again afterwards.
    void (*fit_to)(const std::any& document, Parameters& params) = nullptr;
    /// Throws InputError for values that no device could run, so that they are refused before one is opened.
    void (*require_possible)(const Parameters& params) = nullptr;
    std::vector<std::string> exports; ///< The extensions that export_to() writes, the usual one first.
    /// Set if it runs a file of OpenCL C: the built-in one to start with. Presets name others in the same folder.
    Path usual_program;
    /// Set if opening a file only changes this parameter, so that the running scene can take it.
    std::string file_parameter;
};

template <typename Concrete>
std::unique_ptr<Simulation> create(const SimulationContext& context) {
    return std::make_unique<Concrete>(context);
}

} // namespace kernelarium
