#pragma once

#include "engine/scene/controls.hpp"
#include "engine/sims/life/edit_history.hpp"
#include "engine/sims/life/viewport.hpp"

namespace kernelarium::life {

/// Turns the pointer and the editing commands into edits.
class Editor {
public:
    enum class Tool { pan, draw, erase, select, stamp };

    explicit Editor(EditHistory& history) : history_(history) {}

    void handle(const Input& input, const Viewport& viewport);
    std::vector<Action> actions(Requests& requests);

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
    /// As RLE. It also becomes the stamp.
    std::string copy();
    void paste(const std::string& text);
    void transform(bool turns);

    EditHistory& history_;
    Tool tool_ = Tool::pan;
    std::optional<Point> pointer_;
    std::optional<Point> stroke_end_;
    int stroke_state_ = 0;
    bool stroke_has_edited_ = false;
    Point anchor_;
    Box selection_;
    std::shared_ptr<const Pattern> stamp_;
    Point stamp_size_;
};

} // namespace kernelarium::life
