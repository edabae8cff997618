#pragma once

#include "engine/scene/profiler.hpp"
#include "engine/scene/scene.hpp"

namespace kernelarium {

/// Where frames go: into a texture, and from there into the window if there is one.
struct FrameTarget {
    Output output;
    std::function<void()> draw_panels; ///< Both are empty without a window.
    std::function<void()> present;
    /// Nothing looks at the picture between frames. Overlapped frames then go in pairs, which halves a GPU's switches
    /// between OpenCL and GL: both frames' kernels, and then both frames' passes.
    bool is_unread = false;
};

/// Runs frames. The window, headless runs, benchmarks and tests all come through frame().
class FrameRunner {
public:
    explicit FrameRunner(GpuContext& gpu) : gpu_(gpu), profiler_(gpu), compositor_(gpu.gl.is_software) {}

    void frame(Scene& scene, const Input& input, int steps, const FrameTarget& target, float lag = 0);

    /// A target that needs no window. It is good until the next call.
    FrameTarget offscreen(glm::ivec2 size);
    /// The scene as it stands, at any size, without panels. Time does not advance, and nothing is recorded.
    Image capture(Scene& scene, glm::ivec2 size);
    /// The same as a PNG that carries the scene's preset.
    void take_screenshot(Scene& scene, glm::ivec2 size, const Path& path);
    /// Only the drawing, of what the last step left.
    void draw(Scene& scene, const Output& output);

    Profiler& profiler() { return profiler_; }

private:
    void draw_scene(Simulation& simulation, const Output& output);
    void present(const FrameTarget& target);

    GpuContext& gpu_;
    GlFence last_shown_;
    bool is_first_of_pair_ = false;
    Profiler profiler_;
    Compositor compositor_;
    RenderTarget offscreen_;
};

} // namespace kernelarium
