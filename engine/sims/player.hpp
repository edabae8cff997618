#pragma once

#include "engine/sims/scene.hpp"
#include "engine/timing/profiler.hpp"

namespace kernelarium {

/// Where frames go: into a texture, and from there into the window if there is one.
struct Surface {
    Output output;
    std::function<void()> draw_panels; ///< Both are empty without a window.
    std::function<void()> present;
};

/// Runs frames. The window, headless runs, benchmarks and tests all come through frame().
class Player {
public:
    explicit Player(Machine& machine) : machine_(machine), profiler_(machine), compositor_(machine.gl.is_software) {}

    void frame(Scene& scene, const Input& input, int steps, const Surface& surface);

    /// A surface that needs no window. It is good until the next call.
    Surface offscreen(glm::ivec2 size);
    /// The scene as it stands, at any size, without panels. Time does not advance, and nothing is recorded.
    Image capture(Scene& scene, glm::ivec2 size);
    /// The same as a PNG that carries the scene's preset.
    void take_screenshot(Scene& scene, glm::ivec2 size, const Path& path);
    /// An unrecorded frame that nobody sees. Drivers leave much of their compiling and allocating to a first use.
    void rehearse(Simulation& simulation, int steps, glm::ivec2 size);
    /// Only the drawing, of what the last step left.
    void draw(Scene& scene, const Output& output);

    Profiler& profiler() { return profiler_; }

private:
    void draw_scene(Simulation& simulation, const Output& output);

    Machine& machine_;
    Profiler profiler_;
    Compositor compositor_;
    RenderTarget offscreen_;
};

} // namespace kernelarium
