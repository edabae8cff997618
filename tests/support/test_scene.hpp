#pragma once

#include "engine/scene/frame_runner.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/scripted_controls.hpp"

namespace kernelarium::test {

/// "count=100" and so on, as --set takes them.
std::vector<Setting> settings(const std::vector<std::string>& assignments);

/// A simulation's CPU defaults with some of them changed.
Parameters parameters(std::string_view simulation, const std::vector<std::string>& assignments = {});

/// A scene that runs headless through the app's own frame function, at its CPU sizes on any device.
struct TestScene {
    explicit TestScene(const SceneRequest& request, GpuContext& on = gpu_context());

    void run(int frames, int steps = 1);
    /// One frame in which the user does something. The input's size is filled in.
    void act(Input input, int steps = 0);
    Image picture() { return runner.capture(scene, size); }
    /// Throws if the simulation reports no such figure.
    double figure(std::string_view name);

    glm::ivec2 size{320, 200};
    Scene scene;
    FrameRunner runner;
    ScriptedControls controls;
};

/// The share of pixels, from 0 to 1, in which two pictures of one size differ.
double share_changed(const Image& before, const Image& after);

} // namespace kernelarium::test
