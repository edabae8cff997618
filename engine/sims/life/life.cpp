#include "engine/core/error.hpp"
#include "engine/sims/life/benchmarks.hpp"
#include "engine/sims/life/display.hpp"
#include "engine/sims/life/editor.hpp"
#include "engine/sims/life/timeline.hpp"
#include "engine/sims/simulation.hpp"

#include <fmt/core.h>

namespace kernelarium::life {

namespace {

class Life final : public Simulation {
public:
    explicit Life(const Setup& setup)
        : setup_(setup), world_(setup.machine.device, setup.params, setup.seed, setup.document),
          display_(setup.machine, setup.params) {}

    void handle(const Input& input) override {
        place_view(input.size);
        viewport_.handle(input, editor_.tool() == Editor::Tool::pan);
        editor_.handle(input, viewport_);
        keys_ = input.keys;
    }

    void step(Frame& frame) override {
        place_view(frame.size);
        if (!editor_.is_in_stroke()) {
            timeline_.step(frame.steps);
        }
        display_.prepare(frame.shared, universe(), viewport_);
    }

    void draw(glm::ivec2 /*size*/) override {
        display_.draw(viewport_, universe().extent());
        if (!editor_.selection().empty()) {
            display_.draw_marker(viewport_, editor_.selection());
        }
        if (!editor_.target().empty()) {
            display_.draw_marker(viewport_, editor_.target(), editor_.stamp());
        }
    }

    Look look() const override { return {Look::Kind::flat}; }

    View view() const override { return first_view_.value_or(viewport_.view()); }
    void set_view(const View& view) override {
        if (first_view_) {
            first_view_ = view;
        }
        viewport_.set_view(view);
    }

    bool has_unsaved_work() const override { return world_.has_unsaved_edits(); }
    int64_t edits_made() const override { return edits_in_earlier_worlds_ + world_.edits_made(); }
    bool undo_edit() override { return world_.undo(); }
    bool redo_edit() override { return world_.redo(); }

    void parameter_changed(std::string_view name) override {
        if (name == "rule") {
            change_rule();
        } else if (name == "memory_limit") {
            universe().set_memory_limit(memory_limit(setup_.params));
        } else if (name == "zoom") {
            show_pattern(setup_.params.precise("zoom"));
        } else if (name == "colors" || name == "background") {
            display_.update_palette();
        }
    }

    std::vector<Figure> figures() override {
        return {{"generation", universe().generation()},
                {"population", universe().population()},
                {"tiles", std::ssize(universe().tiling().tiles)}};
    }

    void show_controls(Controls& controls) override {
        const std::vector<std::string> keys = std::exchange(keys_, {});
        editor_.show_tools(controls);
        std::vector<Command> commands = editor_.commands(controls);
        commands.push_back({"Fit", "f", "Shows the whole pattern", true, [this] { show_pattern(0); }});
        commands.push_back({"Rewind", "home", "Goes back to the start, keeping what was drawn there", true,
                            [&] { controls.run_long("Rewinding", [this] { timeline_.rewind(); }); }});
        for (const auto& [label, key, help, enabled, run] : commands) {
            const bool clicked =
                controls.button(label, key.empty() ? help : fmt::format("{} ({})", help, key), enabled);
            if (enabled && (clicked || std::ranges::count(keys, key) > 0)) {
                run();
            }
        }
        editor_.deliver_copy(controls);
        timeline_.show_controls(controls);
    }

    void export_to(const Path& path) override {
        const PatternFile file = world_.copy(universe().extent());
        write_file(path, [&](std::ostream& stream) { write_rle(stream, file); });
        world_.mark_saved();
    }

private:
    Universe& universe() { return world_.universe(); }

    /// The first view has to wait until the picture's size is known.
    void place_view(glm::ivec2 size) {
        viewport_.resize(size);
        if (const std::optional<View> view = std::exchange(first_view_, std::nullopt)) {
            show_pattern(setup_.params.precise("zoom"));
            viewport_.set_view(*view);
        }
    }

    void show_pattern(double zoom) {
        const Box bounds = universe().bounds();
        viewport_.show(bounds.empty() && universe().rule().grid ? universe().extent() : bounds, zoom);
    }

    /// The cells stay, unless the rule names another grid.
    void change_rule() {
        const Rule rule = settle_rule(setup_.params);
        if (rule.grid == universe().rule().grid) {
            world_.set_rule(rule);
        } else if (has_unsaved_work()) {
            throw InputError(
                "this rule names another grid, which would discard what you have drawn. Export that first, "
                "or change edges, width and height");
        } else {
            World next(setup_.machine.device, setup_.params, setup_.seed, setup_.document);
            edits_in_earlier_worlds_ = edits_made();
            world_ = std::move(next);
            editor_.deselect();
            first_view_ = View();
        }
    }

    Setup setup_;
    World world_;
    Timeline timeline_{world_, setup_.params};
    Editor editor_{world_};
    Viewport viewport_;
    Display display_;
    std::vector<std::string> keys_;           ///< Commands wait for show_controls(), which has the clipboard.
    std::optional<View> first_view_ = View(); ///< Laid over the view of the whole pattern, in the next frame.
    int64_t edits_in_earlier_worlds_ = 0;
};

} // namespace

SimulationType type() {
    std::vector<std::string> endings{".rle", ".cells", ".lif", ".life", ".mc"};
    for (const std::string& ending : std::vector(endings)) {
        endings.push_back(ending + ".gz");
    }
    return {.name = "life",
            .title = "Life",
            .key = 3,
            .mouse_help = "Drag to pan, scroll to zoom. P draws, X erases, B selects, V stamps, H pans, F fits",
            .create = create<Life>,
            .run_benchmarks = run_benchmarks,
            .opens = endings,
            .read = open_pattern,
            .fit_to = fit_to_pattern,
            .require_possible = [](const Parameters& params) { Rule::parse(params.text("rule")); },
            .exports = {".rle"}};
}

} // namespace kernelarium::life
