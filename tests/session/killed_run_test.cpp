// A seeded user draws, sculpts, erodes and types in another process, until that is killed.

#include "engine/core/clock.hpp"
#include "engine/scene/registry.hpp"
#include "tests/app/running_app.hpp"
#include "tests/support/test_session.hpp"

#include <csignal>
#include <fstream>
#include <random>
#include <thread>

namespace kernelarium::test {

namespace {

constexpr double promised_seconds = 10;
const SceneRequest empty_grid{.simulation = "life", .settings = {{"width", "64"}, {"height", "64"}, {"density", "0"}}};

size_t hash_of_work(Scene& scene, const Path& scratch) {
    scene.gather(StateWriter::Detail::work_only, true).write(scratch / "now.kscene");
    const StateReader state(scratch / "now.kscene");
    const char* part = scene.type().name == "life" ? "cells/rows" : "edits/ground";
    return state.has(part) ? std::hash<std::string_view>{}(state.text(part)) : 0;
}

/// Of the files that the source panel offers while Life is shown.
std::string& text_of_first_file(TestSession& app) {
    app.session.show(simulation_named("life"));
    app.perform();
    app.session.keep_watch();
    app.session.editor().follow(app.session.reloader());
    return app.session.editor().text();
}

/// After each action it notes the time, and what that kind of work then is.
void work_until_killed(const Path& folder, uint32_t seed) {
    std::mt19937 random(seed);
    std::ofstream journal(folder / "journal.txt");
    TestSession app(empty_grid, folder);
    app.session.start(
        {.simulation = "terrain", .settings = settings({"export_size=65", "export_spacing=100", "detail=2.5"})});
    ScriptedControls().press(app.session.scene(), "Go to region");
    app.session.paused = true;
    for (const double end = now() + 120; now() < end;) {
        const std::string action = std::array{"Draw", "Raise", "Lower", "Rain", "Type"}[random() % 5];
        const glm::vec2 pointer{30 + random() % 36, 24 + random() % 16};
        if (action == "Type") {
            const std::string& text = text_of_first_file(app) += fmt::format("// {}\n", random());
            journal << std::fixed << now() << " text " << std::hash<std::string>{}(text) << std::endl;
        } else {
            app.session.show(simulation_named(action == "Draw" ? "life" : "terrain"));
            app.perform();
            ScriptedControls().press(app.session.scene(), action);
            if (action == "Rain") {
                app.session.step_once();
            }
            app.perform({.seconds = 0.1f, .hovering = true, .pointer = pointer, .left = {true, true}});
            app.perform();
            journal << std::fixed << now() << ' ' << app.session.scene().type().name << ' '
                    << hash_of_work(app.session.scene(), folder) << std::endl;
        }
        app.session.keep_watch();
    }
}

struct Entry {
    double time;
    size_t hash;
};

std::map<std::string, std::vector<Entry>> read_journal(const Path& folder) {
    std::map<std::string, std::vector<Entry>> entries;
    std::ifstream journal(folder / "journal.txt");
    std::string kind;
    for (Entry entry{}; journal >> entry.time >> kind >> entry.hash;) {
        entries[kind].push_back(entry);
    }
    return entries;
}

void check_one_run(uint32_t seed) {
    const TemporaryFolder folder;
    Process user({"env", "KILLED_RUN_FOLDER=" + folder.path().string(), fmt::format("KILLED_RUN_SEED={}", seed),
                  "XDG_DATA_HOME=" + folder.path().string(), std::filesystem::canonical("/proc/self/exe"),
                  "--gtest_filter=RandomActions.LoseNoOldWorkWhenKilled"});
    ASSERT_TRUE(eventually([&] { return read_journal(folder.path()).size() == 3; })) << user.output() << user.errors();
    std::this_thread::sleep_for(std::chrono::duration<double>(promised_seconds + std::mt19937(seed)() % 400 / 100.0));
    kill(user.id(), SIGKILL);
    const double killed_at = now();
    ASSERT_EQ(user.wait(), 128 + SIGKILL) << user.output() << user.errors();

    TestSession app(empty_grid, folder.path());
    KernelReloader reloader(app.session.gpu().device, app.scenes.kernel_files(), folder / "kernelarium/edits");
    reloader.watch(app.session.scene());
    app.session.editor().follow(reloader);
    std::map<std::string, size_t> recovered{{"text", std::hash<std::string>{}(app.session.editor().text())}};
    for (const Recovery::Offer& offer : std::vector(app.recovery.offers())) {
        app.session.restore(offer);
        app.perform();
        recovered[offer.type->name] = hash_of_work(app.session.scene(), folder.path());
    }
    for (const auto& [kind, entries] : read_journal(folder.path())) {
        const auto found = std::ranges::find(entries.rbegin(), entries.rend(), recovered[kind], &Entry::hash);
        ASSERT_NE(found, entries.rend()) << kind << " came back as it never was";
        if (found != entries.rbegin()) {
            EXPECT_GT(std::prev(found)->time, killed_at - promised_seconds) << kind << ", seed " << seed;
        }
    }
}

TEST(RandomActions, LoseNoOldWorkWhenKilled) {
    if (const char* folder = std::getenv("KILLED_RUN_FOLDER")) {
        work_until_killed(folder, std::stoi(std::getenv("KILLED_RUN_SEED")));
    } else {
        check_one_run(1);
    }
}

TEST(RandomActions, DISABLED_LoseNoOldWorkInManyKilledRuns) {
    for (uint32_t seed = 2; seed <= 20; ++seed) {
        check_one_run(seed);
    }
}

} // namespace

} // namespace kernelarium::test
