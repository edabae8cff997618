#pragma once

#include "engine/sims/controls.hpp"
#include "engine/sims/life/viewport.hpp"
#include "engine/sims/life/world.hpp"

namespace kernelarium::life {

/// A button, and the key that does the same.
struct Command {
    std::string label;
    std::string key;
    std::string help;
    bool enabled;
    std::function<void()> run;
};

/// Turns the pointer and the editing commands into edits of a world.
class Editor {
public:
    enum class Tool { pan, draw, erase, select, stamp };

    explicit Editor(World& world) : world_(world) {}

    void handle(const Input& input, const Viewport& viewport);
    void show_tools(Controls& controls);
    /// The clipboard is reached through `controls`, so these are good only while it is.
    std::vector<Command> commands(Controls& controls);
    /// Puts what has been copied since the last call on the clipboard, which long work cannot reach.
    void deliver_copy(Controls& controls);

    Tool tool() const { return tool_; }
    /// Time stands still meanwhile, so that what is drawn is what was meant.
    bool is_in_stroke() const { return stroke_end_.has_value(); }
    const Box& selection() const { return selection_; }
    void deselect() { selection_ = {}; }
    /// The cells that a click would change.
    Box target() const;
    /// With its top left corner at (0, 0). Null unless it is the tool in use.
    std::shared_ptr<const Pattern> stamp() const { return tool_ == Tool::stamp ? stamp_ : nullptr; }

private:
    void stroke_to(Point cell, bool starts, double zoom);
    void choose(Tool tool);
    void set_stamp(const Pattern& cells);
    void replace(const Box& erased, const Pattern& cells, Point offset);
    void copy();
    void paste(const std::string& text);
    void transform(bool turns);

    World& world_;
    Tool tool_ = Tool::pan;
    std::optional<Point> pointer_;
    std::optional<Point> stroke_end_;
    int stroke_state_ = 0;
    bool stroke_has_edited_ = false;
    Point anchor_;
    Box selection_;
    std::shared_ptr<const Pattern> stamp_;
    Point stamp_size_;
    std::optional<std::string> copied_;
};

} // namespace kernelarium::life
