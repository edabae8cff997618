#include "engine/core/progress.hpp"
#include "engine/platform/temporary_folder.hpp"
#include "engine/scene/registry.hpp"
#include "tests/support/test_session.hpp"

#include <gmock/gmock.h>

namespace kernelarium::test {

namespace {

using testing::HasSubstr;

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

TEST(Session, PoolsOnlyLikeFramesAndKeepsThemAcrossASwitch) {
    TestSession app(small_life);
    const auto run = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            app.perform({.seconds = step_seconds});
            glFinish(); // So that its timings have arrived by the next.
        }
        return app.session.frames().since_last_mark().size();
    };
    EXPECT_GE(run(9), 8);
    app.session.show(simulation_named("sketch"));
    EXPECT_LE(run(3), 3);
    app.session.show(simulation_named("life"));
    EXPECT_GE(run(1), 9);

    for (const auto& [cause, change] : std::map<std::string, std::function<void()>>{
             {"interop", [&] { app.session.switch_route(RouteKind::copy); }},
             {"picture_size",
              [&] {
                  app.session.room = {80, 48};
              }},
             {"edited_kernels", [&] { app.scenes.kernel_files().edits["kernels/common/sort.cl"] = "// Edited."; }}}) {
        change();
        EXPECT_LE(run(3), 3) << cause;
        EXPECT_THAT(app.session.frames().marks.back().changes, HasSubstr(cause));
    }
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

TEST(Session, AsksAboutErosionAndGoesOnOnceItIsSaved) {
    const TemporaryFolder scratch;
    TestSession app({.simulation = "terrain", .settings = settings({"export_size=33", "erode=true", "detail=2.5"})});
    app.session.scene().export_to(scratch / "land.glb");
    app.session.quit();
    app.perform();
    ASSERT_EQ(app.session.jobs().question(), &simulation_named("terrain"));
    const auto go_on = app.session.jobs().postpone();
    app.perform();
    EXPECT_FALSE(app.session.is_over());
    go_on();
    app.perform();
    EXPECT_TRUE(app.session.is_over());
}

TEST(Session, APausedDrawingStaysPausedAfterATourOrASwitch) {
    TestSession app(small_life);
    app.session.paused = true;
    app.draw_a_cell();
    app.session.start_tour(&simulation_named("life"));
    app.perform();
    EXPECT_FALSE(app.session.paused);
    app.session.end_tour();
    app.perform();
    EXPECT_TRUE(app.session.paused);

    app.session.show(simulation_named("sketch"));
    app.perform();
    app.session.paused = false;
    app.perform();
    app.session.show(simulation_named("life"));
    app.perform();
    EXPECT_TRUE(app.session.paused);
}

TEST(Recovery, OffersWhatAnEndedRunLeftUntilItIsSavedOrDiscarded) {
    const TemporaryFolder folder;
    const auto offers = [&] { return TestSession(small_life, folder.path()).recovery.offers().size(); };
    {
        TestSession app(small_life, folder.path());
        app.draw_a_cell();
        app.session.end();
        EXPECT_EQ(offers(), 0) << "that run is still going";
    }
    for (const bool saves : {false, true}) {
        TestSession app(small_life, folder.path());
        ASSERT_EQ(app.recovery.offers().size(), 1);
        app.session.restore(app.recovery.offers().front());
        app.perform();
        EXPECT_TRUE(app.session.paused && app.session.scene().simulation().has_unsaved_work());
        EXPECT_EQ(app.session.scene().file(), "");
        if (saves) {
            app.session.scene().save(folder / "mine.kscene");
        }
        app.session.end();
    }
    {
        TestSession app(small_life, folder.path());
        EXPECT_TRUE(app.recovery.offers().empty());
        app.draw_a_cell();
        app.session.keep_work();
        app.session.quit();
        app.perform();
        app.session.jobs().answer(true);
        app.perform();
        app.session.end();
    }
    EXPECT_EQ(offers(), 0);
}

TEST(SavedState, DoesNotStartErodingAgain) {
    const TemporaryFolder folder;
    TestSession({.simulation = "terrain", .settings = settings({"export_size=33", "erode=true", "detail=2.5"})},
                folder.path())
        .session.end();
    TestSession again({.simulation = "terrain"}, folder.path());
    EXPECT_EQ(again.value("export_size"), 33);
    EXPECT_FALSE(again.session.scene().simulation().has_unsaved_work());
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
