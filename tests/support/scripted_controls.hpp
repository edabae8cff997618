#pragma once

#include "engine/params/preset.hpp"
#include "engine/scene/scene.hpp"

namespace kernelarium::test {

/// A panel in which a test presses a button or picks a choice, and sees what was shown.
struct ScriptedControls final : Requests, Controls {
    ScriptedControls() : Controls(static_cast<Requests&>(*this)) {}

    /// Shows the scene's controls once, and uses the one whose label starts with `label`, if that is not empty.
    void press(Scene& scene, const std::string& label) {
        pressed_ = label;
        labels.clear();
        settings.clear();
        shows_progress = false;
        for (const Action& action : scene.simulation().actions(*this)) {
            if (button(action.label, "", action.is_possible())) {
                action.run();
            }
        }
        scene.simulation().show_controls(*this);
    }

    void press_key(Scene& scene, const std::string& key) {
        for (const Action& action : scene.simulation().actions(*this)) {
            if (action.key == key && action.is_possible()) {
                action.run();
            }
        }
    }

    bool button(const std::string& label, const std::string& /*help*/, bool enabled) override {
        return enabled && offer(label);
    }
    bool choice(std::span<const std::string> choices, int& chosen) override {
        const int before = chosen;
        for (int i = 0; i < std::ssize(choices); ++i) {
            chosen = offer(choices[i]) ? i : chosen;
        }
        return chosen != before;
    }
    bool text_entry(const std::string& label, std::string& words) override {
        words = typed;
        return offer(label);
    }
    void text(const std::string& /*text*/) override {}
    void progress(const std::string& /*label*/, float /*fraction*/) override { shows_progress = true; }
    void plot(const std::string& /*label*/, std::span<const float> values) override {
        graph.assign(values.begin(), values.end());
    }
    bool histogram(const std::string& /*label*/, std::span<const float> /*heights*/, Interval /*range*/,
                   double& /*marker*/) override {
        return false;
    }
    std::string clipboard() override { return copied; }
    void set_clipboard(const std::string& text) override { copied = text; }
    void set_parameter(const std::string& name, const std::string& value) override {
        settings.push_back({name, value});
    }
    void run_long(const std::string& /*title*/, const std::function<void()>& work) override { work(); }
    void open_text(const std::string& /*file_name*/, const std::string& text) override { opened = text; }

    std::string typed;
    std::vector<std::string> labels; ///< Of everything that could have been pressed.
    std::vector<Setting> settings;   ///< What the simulation asked to have set.
    bool shows_progress = false;
    std::vector<float> graph;
    std::string copied;
    std::string opened;

private:
    bool offer(const std::string& label) {
        labels.push_back(label);
        return !pressed_.empty() && label.starts_with(pressed_);
    }

    std::string pressed_;
};

} // namespace kernelarium::test
