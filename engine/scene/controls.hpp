#pragma once

#include "engine/params/parameter.hpp"

#include <cstdint>
#include <functional>
#include <span>

namespace kernelarium {

/// Something that a key does, and a button or a menu too. The sheet of shortcuts is made from these.
struct Action {
    /// Where a simulation's own action is shown. Tools make a row, of which one is on.
    enum class Place { button, tool, key_only };

    std::string label;
    std::string key; ///< As Input names it, or empty.
    std::string help;
    std::function<void()> run;
    std::function<bool()> is_on = [] { return false; };
    std::function<bool()> is_possible = [] { return true; };
    Place place = Place::button;
};

/// What a simulation can ask of the app.
class Requests {
public:
    virtual ~Requests() = default;

    virtual std::string clipboard() = 0;
    /// Long work may call this too.
    virtual void set_clipboard(const std::string& text) = 0;
    /// Changes a parameter after this frame, just as its slider would.
    virtual void set_parameter(const std::string& name, const std::string& value) = 0;
    /// Does `work` after this frame, behind a progress bar if it takes a while. Any checkpoint() may end it.
    virtual void run_long(const std::string& title, const std::function<void()>& work) = 0;
    /// Opens text after this frame as if it were a file, such as "pasted.rle".
    virtual void open_text(const std::string& file_name, const std::string& text) = 0;
};

/// Widgets that a simulation can put above its parameters, without knowing what draws them.
/// As in any immediate-mode interface, each call shows a widget for one frame and returns what the user did to it.
class Controls {
public:
    explicit Controls(Requests& to_app) : requests(to_app) {}
    virtual ~Controls() = default;

    /// Buttons in a row wrap onto further lines. `help` is the tooltip; name the shortcut there.
    virtual bool button(const std::string& label, const std::string& help, bool enabled) = 0;
    /// A row of buttons of which one is on. True when `chosen` has changed.
    virtual bool choice(std::span<const std::string> labels, int& chosen) = 0;
    /// Text to type, beside a button. True when the user confirms it.
    virtual bool text_entry(const std::string& button_label, std::string& typed) = 0;
    virtual void text(const std::string& text) = 0;
    virtual void progress(const std::string& label, float fraction) = 0;
    virtual void plot(const std::string& label, std::span<const float> values) = 0;
    /// Bars over `range`, with a marker that can be dragged. True when `marker` has changed.
    virtual bool histogram(const std::string& label, std::span<const float> heights, Interval range,
                           double& marker) = 0;

    Requests& requests;
};

} // namespace kernelarium
