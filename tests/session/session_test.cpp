#include "app/session/session.hpp"
#include "engine/core/progress.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/registry.hpp"
#include "tests/support/test_scene.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;

/// A session with no window, whose long jobs run on this thread.
struct TestSession {
    explicit TestSession(const SceneRequest& request, const Path& folder = {}) : saved_state(folder, messages) {
        session.room = {96, 64};
        session.begin(request);
    }

    void perform() {
        session.jobs().perform();
        session.frame({.size = session.room}, scenes.runner().offscreen(session.room));
    }

    void draw_a_cell() {
        ScriptedControls().press_key(session.scene(), "p");
        session.scene().simulation().handle(
            {.size = session.room, .hovering = true, .pointer = {48, 32}, .left = {true, true}});
    }

    double value(std::string_view name) { return session.scene().params().precise(name); }

    GpuContext& current_gl = gpu_context();
    Options options{.tier = Tier::cpu};
    Messages messages;
    SavedState saved_state;
    Scenes scenes{options, [](const std::string& /*text*/) {}};
    Recorder recorder{options, scenes};
    Session session{scenes, recorder, saved_state, messages, [](const Jobs::Job& job) { job.work(); }};
};

const SceneRequest small_life{.simulation = "life", .settings = {{"width", "64"}, {"height", "64"}}};

} // namespace

TEST(Jobs, RunInOrderAndTurnFailuresIntoMessages) {
    Messages messages;
    std::string done;
    Jobs jobs(messages, [](const Jobs::Job& job) { job.work(); });
    jobs.add([&] { done += 'a'; });
    jobs.add([] { throw InputError("no such thing"); });
    jobs.add_long("Waiting", [] { throw Cancelled(); });
    jobs.add([&] { done += 'b'; });
    EXPECT_EQ(done, "");
    EXPECT_TRUE(jobs.perform());
    EXPECT_EQ(done, "ab");
    EXPECT_EQ(messages.lines().at(0).text, "no such thing");
    EXPECT_EQ(messages.lines().at(1).text, "Waiting: cancelled");
}

TEST(Session, AsksBeforeARestartDiscardsDrawingAndCanUndoIt) {
    TestSession app(small_life);
    app.draw_a_cell();
    for (const bool discards : {false, true}) {
        app.session.set_parameter("width", "32");
        app.perform();
        ASSERT_EQ(app.session.jobs().question(), &simulation_named("life"));
        app.session.jobs().answer(discards);
        app.perform();
        EXPECT_EQ(app.value("width"), discards ? 32 : 64);
        EXPECT_EQ(app.session.scene().simulation().has_unsaved_work(), !discards);
    }
    app.session.undo();
    app.perform();
    EXPECT_EQ(app.value("width"), 64);
}

TEST(Session, KeepsItsSceneWhenTheNextIsRefused) {
    TestSession app({.settings = settings({"count=1000", "renderer=sprites"})});
    const Simulation* running = &app.session.scene().simulation();
    app.session.set_parameter("count", "20000001");
    app.perform();
    EXPECT_EQ(&app.session.scene().simulation(), running);
    EXPECT_EQ(app.value("count"), 1000);
    EXPECT_TRUE(app.messages.lines().at(0).is_error);
}

TEST(SavedState, BringsTheSceneBackAndKeepsAFileThatItCannotRead) {
    const TemporaryFolder folder;
    const auto run = [&](const SceneRequest& request) {
        TestSession app(request, folder.path());
        app.perform();
        app.saved_state.keep(app.scenes);
        return std::pair(app.value("width"), app.messages.lines().empty() ? "" : app.messages.lines().back().text);
    };
    run(small_life);
    EXPECT_EQ(run({}).first, 64);

    const Path file = folder / (is_on_gpu() ? "gpu" : "cpu") / "life.toml";
    write_file(file, "damaged");
    EXPECT_THAT(run({}), testing::Pair(2048, HasSubstr("starts with its defaults")));
    EXPECT_EQ(read_file(file, 99), "damaged");
}

} // namespace kernelarium::test
