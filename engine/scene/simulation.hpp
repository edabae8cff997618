#pragma once

#include "engine/core/view.hpp"
#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/params/parameters.hpp"
#include "engine/rendering/compositor.hpp"
#include "engine/rendering/input.hpp"
#include "engine/scene/controls.hpp"
#include "engine/state/state_reader.hpp"
#include "engine/state/state_writer.hpp"
#include "kernels/common.hpp"

#include <any>

namespace kernelarium {

class Bench;
struct Recipe;

/// Time advances in steps of this length, whatever the refresh rate.
constexpr float step_seconds = common_cl::STEP_SECONDS;

/// What a simulation is made from. All of it outlives the simulation.
struct SimulationContext {
    GpuContext& gpu;
    Parameters& params; ///< Always the current values. The simulation may change them too.
    uint32_t seed;
    /// What SimulationType::read returned, or empty. A restart copies it, so a large one is a shared_ptr.
    const std::any& document;
    const SourceFile& sketch;                 ///< Empty unless the simulation runs sketches.
    const std::map<std::string, Path>& loads; ///< The files that a sketch's buffers start from.
};

/// What a simulation is given to compute one frame.
struct Frame {
    AcquireScope& shared;
    int steps;       ///< From 0 to 4. With 0, time stands still, but the camera or a parameter may have changed.
    glm::ivec2 size; ///< Of the picture, in pixels.
    /// From 0 to 1: the part of a step by which the picture should trail the state, on a screen that shows more frames
    /// than there are steps. It must not change any result.
    float lag = 0;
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
    /// All else that it needs to go on exactly from here, besides its recipe and its view. No acquire scope is open.
    virtual void save(StateWriter& /*state*/) {}
    /// Called on a new simulation, after set_view().
    virtual void restore(const StateReader& /*state*/) {}

    /// Changes whenever its work does: what the parameters alone would not bring back, such as a drawn pattern.
    /// It is 0 while there is none.
    virtual int64_t work_version() const { return 0; }
    bool has_unsaved_work() const { return work_version() != 0 && work_version() != saved_version_; }
    void mark_saved() { saved_version_ = work_version(); }
    /// Counts the edits of its own that can be undone, such as strokes of a pen. It never falls, so that the app can
    /// see each new one and keep it in order with changes of parameters.
    virtual int64_t edits_made() const { return 0; }
    /// False if there is no edit left to take back, or to make again.
    virtual bool undo_edit() { return false; }
    virtual bool redo_edit() { return false; }

    /// For a parameter without the `reset` flag, which already has its new value. Throwing takes that value back.
    virtual void parameter_changed(std::string_view /*name*/) {}
    /// Throws InputError if it could not go on with one of its programs as it has just been built from edited source.
    virtual void require_runnable(const Parameters& /*params*/, const LiveProgram& /*program*/) const {}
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

    /// Runs none of the user's code until that, or a parameter, has changed.
    virtual void stop() {}
    /// What the user should know of their own code, each with its file and line.
    virtual std::vector<std::string> warnings() const { return {}; }
    /// Those of its own checks that have failed. They fail a headless run.
    virtual std::vector<std::string> failed_checks() { return {}; }
    /// Throws InputError unless it has a buffer of this name for --dump.
    virtual void require_buffer(const std::string& name) const {
        throw InputError("there is no buffer named '{}'. Only a sketch can declare one", name);
    }
    virtual void dump(const std::string& /*buffer*/, const Path& /*path*/) {}

private:
    int64_t saved_version_ = 0;
};

/// A file that is written beside another, under the first of these names that nothing else in the run has taken.
using SideFile = std::vector<Path>;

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
    /// Throws InputError if a parameter that the user has set can have no effect on such a document.
    void (*require_applicable)(const std::any& document, const Parameters& params, std::string_view name) = nullptr;
    /// The other files that read() took it from.
    std::vector<Path> (*files_behind)(const std::any& document) = nullptr;
    /// These put a document in a scene file and take it out. Without them, a scene only refers to its file.
    void (*save_document)(const std::any& document, StateWriter& state) = nullptr;
    std::any (*restore_document)(const StateReader& state) = nullptr;
    /// Throws InputError for values that no device could run, so that they are refused before one is opened.
    void (*require_possible)(const Parameters& params) = nullptr;
    std::vector<std::string> exports; ///< The extensions that export_to() writes, the usual one first.
    /// What an export also writes. Throws InputError if that would replace one of the user's own files.
    std::vector<SideFile> (*files_beside_export)(const Path& path, const Parameters& params) = nullptr;
    /// Set if it runs a file of OpenCL C: the built-in one to start with. Presets name others in the same folder.
    Path usual_program;
    /// Runs a little of that program, for a device that checks every access.
    void (*run_small_case)(Device& device, const Recipe& recipe) = nullptr;
    /// Set if opening a file only changes this parameter, so that the running scene can take it.
    std::string file_parameter;
    /// A flag that makes work while it is on. A remembered scene comes back with it off.
    std::string work_parameter;
};

template <typename Concrete>
std::unique_ptr<Simulation> create(const SimulationContext& context) {
    return std::make_unique<Concrete>(context);
}

} // namespace kernelarium
