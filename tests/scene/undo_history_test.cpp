#include "engine/scene/undo_history.hpp"

#include "tests/support/test_scene.hpp"

#include <random>

namespace kernelarium::test {

namespace {

std::string state_of(const Scene& scene) {
    return format_preset({}, scene.params());
}

void change(Scene& scene, UndoHistory& history, const std::string& assignment) {
    const Parameters before = scene.params();
    scene.set(settings({assignment}));
    history.note_change(before, scene);
}

} // namespace

TEST(UndoHistory, RetracesEveryStateEvenWhereOneChangeResetsOthers) {
    TestScene stand({.simulation = "particles", .settings = settings({"count=1000"})});
    UndoHistory history;
    history.follow(stand.scene);
    const std::vector<std::string> changes{"count=500",         "count=2000",           "gravity=1",    "gravity=2",
                                           "behaviour=emitter", "behaviour=collisions", "brightness=3", "brightness=4"};
    std::mt19937 random(1);
    std::vector<std::string> states{state_of(stand.scene)};
    while (states.size() < 16) {
        change(stand.scene, history, changes[random() % changes.size()]);
        history.end_gesture();
        if (state_of(stand.scene) != states.back()) {
            states.push_back(state_of(stand.scene));
        }
    }
    for (size_t i = states.size() - 1; i-- > 0;) {
        history.undo(stand.scene, [&](const auto& settings) { stand.scene.set(settings); });
        ASSERT_EQ(state_of(stand.scene), states[i]);
    }
    EXPECT_FALSE(history.can_undo());
    for (size_t i = 1; i < states.size(); ++i) {
        history.redo(stand.scene, [&](const auto& settings) { stand.scene.set(settings); });
        ASSERT_EQ(state_of(stand.scene), states[i]);
    }
    EXPECT_FALSE(history.can_redo());
}

TEST(UndoHistory, TakesADragAsOneStepAndKeepsItInOrderWithStrokes) {
    TestScene stand({.simulation = "life", .settings = settings({"density=0", "generations_per_frame=1"})});
    UndoHistory history;
    history.follow(stand.scene);
    for (const char* assignment : {"generations_per_frame=2", "generations_per_frame=3"}) {
        change(stand.scene, history, assignment);
    }
    history.end_gesture();
    stand.act({.keys = {"p"}});
    stand.act({.hovering = true, .pointer = {100, 100}, .left = {.down = true, .pressed = true}});
    stand.act({.hovering = true, .pointer = {100, 100}});
    history.follow(stand.scene);
    ASSERT_GT(stand.figure("population"), 0);

    history.undo(stand.scene, [&](const auto& settings) { stand.scene.set(settings); });
    EXPECT_EQ(stand.figure("population"), 0);
    EXPECT_EQ(stand.scene.params().precise("generations_per_frame"), 3);
    history.undo(stand.scene, [&](const auto& settings) { stand.scene.set(settings); });
    EXPECT_EQ(stand.scene.params().precise("generations_per_frame"), 1);

    change(stand.scene, history, "generations_per_frame=5");
    EXPECT_FALSE(history.can_redo());
}

} // namespace kernelarium::test
