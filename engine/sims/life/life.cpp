#include "engine/core/error.hpp"
#include "engine/scene/simulation.hpp"
#include "engine/sims/life/display.hpp"
#include "engine/sims/life/editor.hpp"
#include "engine/sims/life/timeline.hpp"

namespace kernelarium::life {

namespace {

class Life final : public Simulation {
public:
    explicit Life(const SimulationContext& context)
        : context_(context), history_(context.gpu.device, context.params, context.seed, context.document),
          display_(context.gpu, context.params) {}

    void handle(const Input& input) override {
        place_view(input.size);
        viewport_.handle(input, editor_.tool() == Editor::Tool::pan);
        editor_.handle(input, viewport_);
    }

    void step(Frame& frame) override {
        place_view(frame.size);
        if (!editor_.is_in_stroke()) {
            timeline_.step(frame.steps);
        }
        if (std::exchange(painted_work_, work_version()) != work_version()) {
            display_.painter().forget_trails(); // What was erased or undone would otherwise glow until time moved.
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

    void save(StateWriter& state) override {
        history_.save(state);
        timeline_.save(state);
        if (state.wants_everything()) {
            display_.painter().save(state);
        }
    }

    void restore(const StateReader& state) override {
        history_.restore(state);
        timeline_.restore(state);
        display_.painter().restore(state, universe().generation());
        painted_work_ = work_version();
    }

    int64_t work_version() const override { return history_.work_version(); }
    int64_t edits_made() const override { return edits_in_earlier_histories_ + history_.edits_made(); }
    bool undo_edit() override { return history_.undo(); }
    bool redo_edit() override { return history_.redo(); }

    void parameter_changed(std::string_view name) override {
        if (name == "rule") {
            change_rule();
        } else if (name == "memory_limit") {
            universe().set_memory_limit(memory_limit(context_.params));
        } else if (name == "zoom") {
            show_pattern(context_.params.precise("zoom"));
        } else if (name == "colors" || name == "background") {
            display_.painter().update_palette();
        }
    }

    std::vector<Figure> figures() override {
        return {{"generation", universe().generation()},
                {"population", universe().population()},
                {"tiles", std::ssize(universe().tiling().tiles)}};
    }

    std::vector<Action> actions(Requests& requests) override {
        std::vector<Action> all = editor_.actions(requests);
        all.push_back({"Fit", "f", "Shows the whole pattern", [this] { show_pattern(0); }});
        all.push_back({"Rewind", "home", "Goes back to your last edit, or without one to the start",
                       [&] { requests.run_long("Rewinding", [this] { timeline_.rewind(); }); }});
        return all;
    }

    void show_controls(Controls& controls) override { timeline_.show_controls(controls); }

    void export_to(const Path& path) override {
        const PatternFile file = history_.copy(universe().extent());
        write_file(path, [&](std::ostream& stream) { write_rle(stream, file); });
        if (history_.is_at_last_edit()) { // Later generations do not hold what was drawn.
            mark_saved();
        }
    }

private:
    Universe& universe() { return history_.universe(); }

    /// The first view has to wait until the picture's size is known.
    void place_view(glm::ivec2 size) {
        viewport_.resize(size);
        if (const std::optional<View> view = std::exchange(first_view_, std::nullopt)) {
            show_pattern(context_.params.precise("zoom"));
            viewport_.set_view(*view);
        }
    }

    void show_pattern(double zoom) {
        const Box bounds = universe().bounds();
        viewport_.show(bounds.empty() && universe().rule().grid ? universe().extent() : bounds, zoom);
    }

    /// The cells stay, unless the rule names another grid.
    void change_rule() {
        const Rule rule = settle_rule(context_.params);
        if (rule.grid == universe().rule().grid) {
            history_.set_rule(rule);
            fit_pattern_parameter(history_.start(), rule, context_.params);
        } else if (has_unsaved_work()) {
            throw InputError("this rule names another grid, which would discard what you have drawn. Save that first, "
                             "or change edges, width and height");
        } else {
            EditHistory next(context_.gpu.device, context_.params, context_.seed, context_.document);
            edits_in_earlier_histories_ = edits_made();
            history_ = std::move(next);
            mark_saved(); // Its versions count afresh.
            editor_.deselect();
            first_view_ = View();
        }
    }

    SimulationContext context_;
    EditHistory history_;
    Timeline timeline_{history_, context_.params};
    Editor editor_{history_};
    Viewport viewport_;
    Display display_;
    std::optional<View> first_view_ = View(); ///< Laid over the view of the whole pattern, in the next frame.
    int64_t edits_in_earlier_histories_ = 0;
    int64_t painted_work_ = 0;
};

} // namespace

void run_benchmarks(Bench& bench);

SimulationType type() {
    std::vector<std::string> endings{".rle", ".cells", ".lif", ".life", ".mc"};
    for (const std::string& ending : std::vector(endings)) {
        endings.push_back(ending + ".gz");
    }
    return {.name = "life",
            .title = "Life",
            .key = 3,
            .mouse_help = "Drag pans, wheel zooms",
            .create = create<Life>,
            .run_benchmarks = run_benchmarks,
            .opens = endings,
            .read = open_pattern,
            .fit_to = fit_to_pattern,
            .require_applicable = require_applicable_to_pattern,
            .save_document = save_pattern,
            .restore_document = restore_pattern,
            .require_possible = [](const Parameters& params) { Rule::parse(params.text("rule")); },
            .exports = {".rle"}};
}

} // namespace kernelarium::life
