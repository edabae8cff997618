#pragma once

#include "app/session/session.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "tests/support/test_scene.hpp"

namespace kernelarium::test {

/// A session with no window, whose long jobs run on this thread. `folder` holds its settings and recovery copies.
struct TestSession {
    explicit TestSession(const SceneRequest& request, const Path& folder = {})
        : saved_state(folder, messages),
          recovery((folder.empty() ? scratch.path() : folder) / "recovery", false, messages) {
        session.room = {96, 64};
        session.begin(request);
    }

    void perform(Input input = {}) {
        input.size = session.room;
        session.perform_jobs();
        session.frame(input, scenes.runner().offscreen(session.room));
    }

    void draw_a_cell() {
        ScriptedControls().press_key(session.scene(), "p");
        session.scene().simulation().handle(
            {.size = session.room, .hovering = true, .pointer = {48, 32}, .left = {true, true}});
    }

    double value(std::string_view name) { return session.scene().params().precise(name); }

    GpuContext& current_gl = gpu_context();
    TemporaryFolder scratch;
    Options options{.tier = Tier::cpu};
    Messages messages;
    SavedState saved_state;
    Scenes scenes{options, [](const std::string& /*text*/) {}};
    Recorder recorder{options, scenes};
    Recovery recovery;
    Session session{scenes, recorder, saved_state, recovery, messages, [](const Jobs::Job& job) { job.work(); }};
};

} // namespace kernelarium::test
