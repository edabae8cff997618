#pragma once

#include "app/session/files.hpp"
#include "app/window/window.hpp"

namespace kernelarium {

/// "Ctrl+Shift+Z"
std::string key_label(const Action& action);
/// For a button's tooltip.
std::string help_with_key(const Action& action);

/// Every key of the app, and what the simulations ask of it.
struct Actions final : Requests {
    struct Group {
        std::string title;
        std::vector<Action> members;
    };

    Actions(Session& session, Files& files, Window& window);

    /// The last is the simulation's own.
    std::vector<Group> groups();
    /// Those of the simulation on show. A tour has none, since what they made would be lost at its next stop.
    std::vector<Action> of_simulation();
    /// Runs those whose keys were pressed.
    void press(const Input& input);

    std::string clipboard() override;
    void set_clipboard(const std::string& text) override;
    void set_parameter(const std::string& name, const std::string& value) override {
        session_.set_parameter(name, value);
    }
    void run_long(const std::string& title, const std::function<void()>& work) override {
        session_.run_long(title, work);
    }
    void open_text(const std::string& file_name, const std::string& text) override {
        files_.open_text(file_name, text);
    }

    std::vector<Action> simulations;
    Action pause, step, reset, undo, redo;
    Action open, export_scene, save, save_as, quit;
    Action screenshot, video, record, report;
    Action source, profiler, panels, fullscreen, larger, smaller, tour, keys;

private:
    void define_scene_actions(Session& session);
    void define_file_actions(Session& session, Files& files);
    void define_view_actions(Session& session, Window& window);

    Session& session_;
    Files& files_;
};

} // namespace kernelarium
