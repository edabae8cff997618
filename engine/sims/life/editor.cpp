#include "engine/sims/life/editor.hpp"

#include "engine/core/error.hpp"

#include <cmath>
#include <sstream>

namespace kernelarium::life {

namespace {

constexpr double eraser_pixels = 14;
constexpr int64_t most_stroke_steps = 4096;
/// Copying and turning go cell by cell on the host. More than this would take many seconds.
constexpr int64_t most_copied_cells = 50'000'000;

Box one_cell(Point cell) {
    return {cell, cell + Point{1, 1}};
}

void require_few(const Pattern& cells) {
    if (cells.population() > most_copied_cells) {
        throw InputError("that is more than {} live cells. Select fewer, or export the pattern", most_copied_cells);
    }
}

/// Cells within `box`, turned clockwise or else mirrored left to right, with the new box's corner at (0, 0).
Pattern transformed(const Pattern& cells, const Box& box, bool turns) {
    require_few(cells);
    return cells.rearranged([&](Point cell) {
        return turns ? Point{box.high.y - 1 - cell.y, cell.x - box.low.x}
                     : Point{box.high.x - 1 - cell.x, cell.y - box.low.y};
    });
}

} // namespace

void Editor::handle(const Input& input, const Viewport& viewport) {
    const Box extent = history_.universe().extent();
    const Point cell = viewport.cell_at(input.pointer);
    pointer_ = input.hovering ? std::optional(cell) : std::nullopt;
    if (!input.left.down || !input.hovering) {
        stroke_end_.reset();
    } else if (tool_ == Tool::draw || tool_ == Tool::erase) {
        stroke_to(cell, !stroke_end_, viewport.zoom());
    } else if (tool_ == Tool::select) {
        anchor_ = input.left.pressed ? cell : anchor_;
        selection_ = one_cell(anchor_).joined(one_cell(cell)).overlap(extent);
    } else if (tool_ == Tool::stamp && input.left.pressed) {
        replace({}, *stamp_, target().low);
    }
}

void Editor::choose(Tool tool) {
    tool_ = tool;
    if (tool == Tool::stamp) {
        set_stamp(stamp_ ? *stamp_ : parse_pattern("bo$2bo$3o!").cells);
    }
}

Box Editor::target() const {
    if (!pointer_ || tool_ == Tool::pan) {
        return {};
    }
    if (tool_ == Tool::stamp) {
        return Box{{}, stamp_size_}.moved(*pointer_ - Point{stamp_size_.x / 2, stamp_size_.y / 2});
    }
    return one_cell(*pointer_);
}

/// Drawing that starts on a live cell clears cells instead, so that a click is a toggle.
void Editor::stroke_to(Point cell, bool starts, double zoom) {
    const Point from = stroke_end_.value_or(cell);
    const int64_t radius = tool_ == Tool::erase ? static_cast<int64_t>(eraser_pixels / 2 / zoom) : 0;
    const Point margin{radius, radius};
    const Box line = one_cell(from).joined(one_cell(cell));
    const Box extent = history_.universe().extent();
    const int64_t steps = std::min(std::max(line.width(), line.height()) / (radius + 1), most_stroke_steps) + 1;
    stroke_has_edited_ = stroke_has_edited_ && !starts;
    stroke_end_ = cell;

    const auto draw = [&](Pattern& cells) {
        if (starts) {
            stroke_state_ = tool_ == Tool::draw && cells.state(cell) != 1 ? 1 : 0;
        }
        for (int64_t step = 0; step <= steps; ++step) {
            const auto part = [&](int64_t length) { return std::llround(static_cast<double>(length) * step / steps); };
            const Point at = from + Point{part(cell.x - from.x), part(cell.y - from.y)};
            if (radius > 0) {
                cells.erase({at - margin, at + margin + Point{1, 1}});
            } else if (extent.contains(at)) {
                cells.set(at, stroke_state_);
            }
        }
    };
    stroke_has_edited_ |= history_.edit({line.low - margin, line.high + margin}, draw, stroke_has_edited_);
}

void Editor::set_stamp(const Pattern& cells) {
    const Box box = cells.bounds();
    if (!box.empty()) {
        stamp_ = std::make_shared<const Pattern>(cells.moved(Point{} - box.low));
        stamp_size_ = box.high - box.low;
    }
}

/// Empties a box and then lays `cells` down, as one edit.
void Editor::replace(const Box& erased, const Pattern& cells, Point offset) {
    const Rule& rule = history_.universe().rule();
    const Box extent = history_.universe().extent();
    const Pattern laid = cells.cropped(extent.moved(Point{} - offset)).for_rule(rule.planes(), rule.states);
    history_.edit(erased.joined(laid.bounds().moved(offset)), [&](Pattern& target) {
        target.erase(erased);
        target.paste(laid, offset);
    });
}

std::string Editor::copy() {
    PatternFile file = history_.copy(selection_.empty() ? history_.universe().extent() : selection_);
    require_few(file.cells);
    std::ostringstream text;
    write_rle(text, file);
    set_stamp(file.cells);
    return std::move(text).str();
}

void Editor::paste(const std::string& text) {
    try {
        const Pattern cells = parse_pattern(text).cells;
        require_few(cells);
        set_stamp(cells);
    } catch (const InputError& error) {
        throw InputError("the clipboard: {}", error.what());
    }
    choose(Tool::stamp);
}

void Editor::transform(bool turns) {
    if (tool_ == Tool::stamp) {
        set_stamp(transformed(*stamp_, {{}, stamp_size_}, turns));
        return;
    }
    const int64_t longer_by = turns ? (selection_.width() - selection_.height()) / 2 : 0;
    const Point size = turns ? Point{selection_.height(), selection_.width()} : selection_.high - selection_.low;
    const Box next = Box{{}, size}.moved(selection_.low + Point{longer_by, -longer_by});
    if (!history_.universe().extent().contains(next)) {
        throw InputError("the turned selection would cross the edge of the grid");
    }
    replace(selection_, transformed(history_.copy(selection_).cells, selection_, turns), next.low);
    selection_ = next;
}

std::vector<Action> Editor::actions(Requests& requests) {
    const auto tool = [this](Tool which, const char* label, const char* key, const char* help) {
        return Action{.label = label,
                      .key = key,
                      .help = help,
                      .run = [=, this] { choose(which); },
                      .is_on = [=, this] { return tool_ == which; },
                      .place = Action::Place::tool};
    };
    const auto edit = [&](const char* label, const char* key, const char* help, bool is_possible,
                          const std::function<void()>& work) {
        return Action{.label = label,
                      .key = key,
                      .help = help,
                      .run = [=, &requests] { requests.run_long(label, work); },
                      .is_possible = [=] { return is_possible; }};
    };
    const auto select = [this](const char* label, const char* key, bool all) {
        const auto run = [=, this] {
            selection_ = all ? history_.universe().bounds() : Box();
            tool_ = all ? Tool::select : Tool::pan;
        };
        return Action{.label = label, .key = key, .run = run, .place = Action::Place::key_only};
    };
    const bool has_selection = !selection_.empty();
    const bool can_transform = has_selection || tool_ == Tool::stamp;
    const bool is_editing = tool_ != Tool::pan;
    const auto clear = [this] { replace(selection_, Pattern(), {}); };
    const auto to_clipboard = [this, &requests] { requests.set_clipboard(copy()); };
    return {
        tool(Tool::pan, "Pan", "h", "Dragging moves the view"),
        tool(Tool::draw, "Draw", "p", "Dragging draws cells, and a click toggles one"),
        tool(Tool::erase, "Erase", "x", "Dragging erases cells"),
        tool(Tool::select, "Select", "b", "Dragging selects a rectangle"),
        tool(Tool::stamp, "Stamp", "v", "A click places what was last copied or pasted"),
        select("Select all", "ctrl+a", true),
        select("Select nothing", "escape", false),
        edit("Turn", "t", "Turns the stamp or the selection clockwise", can_transform, [this] { transform(true); }),
        edit("Mirror", "m", "Mirrors the stamp or the selection", can_transform, [this] { transform(false); }),
        edit("Clear", "delete", "Empties the selection", has_selection, clear),
        edit("Cut", "ctrl+x", "Copies the selection and empties it", has_selection,
             [=] {
                 to_clipboard();
                 clear();
             }),
        edit("Copy", "ctrl+c", "Copies the selection, or everything, as RLE", true, to_clipboard),
        {"Paste", is_editing ? "ctrl+v" : "", "Makes the clipboard's pattern the stamp",
         [this, &requests] { requests.run_long("Paste", [this, text = requests.clipboard()] { paste(text); }); }},
        {"Open clipboard", is_editing ? "ctrl+shift+v" : "ctrl+v", "Starts again from the clipboard's pattern",
         [&requests] { requests.open_text("pasted.rle", requests.clipboard()); }},
    };
}

} // namespace kernelarium::life
