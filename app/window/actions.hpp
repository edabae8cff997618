#pragma once

#include "app/window/files.hpp"

namespace kernelarium {

/// Something that a key does, and a button or a menu too. The list of shortcuts is made from these.
struct Action {
    std::string label;
    std::string key; ///< As Input names it.
    std::string help;
    std::function<void()> run;
    std::function<bool()> is_on = [] { return false; };
    std::function<bool()> is_possible = [] { return true; };

    /// "Ctrl+Shift+Z"
    std::string key_label() const;
};

struct Actions {
    struct Group {
        std::string title;
        std::vector<const Action*> members;
    };

    Actions(Session& session, Files& files, Window& window);

    std::vector<Group> groups() const;
    /// Runs those whose keys were pressed.
    void press(const Input& input) const;

    std::vector<Action> simulations;
    Action pause, step, reset, undo, redo;
    Action open, export_scene, save, quit;
    Action screenshot, video, record;
    Action source, profiler, panels, fullscreen, larger, smaller, tour, keys;

private:
    void define_scene_actions(Session& session);
    void define_file_actions(Session& session, Files& files);
    void define_view_actions(Session& session, Window& window);
};

} // namespace kernelarium
