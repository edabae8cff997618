#include "engine/core/error.hpp"
#include "engine/scene/simulation.hpp"
#include "engine/sims/terrain/editor.hpp"
#include "engine/sims/terrain/exports.hpp"
#include "engine/sims/terrain/navigator.hpp"
#include "engine/sims/terrain/open_heightmap.hpp"

namespace kernelarium::terrain {

namespace {

const std::vector<std::string> tool_labels{"Fly", "Raise", "Lower", "Rain"};
constexpr std::array engine_sizes{513, 1025, 2049, 4097, 1009, 2017, 4033, 8129};
constexpr int unity_sizes = 4;
constexpr int steps_between_showings = 5;

class Terrain final : public Simulation {
public:
    explicit Terrain(const SimulationContext& context)
        : params_(context.params), field_(context.gpu.device, params_, context.seed), editor_(field_),
          renderer_(context.gpu, field_, context.seed), navigator_(field_, params_) {
        if (const auto* opened = std::any_cast<OpenHeightmap>(&context.document)) {
            heightmap_ = *opened;
            editor_.open(*heightmap_);
        } else if (params_.flag("erode")) {
            editor_.erode(0);
        }
        drop_cached_ground();
        navigator_.visit_region();
    }

    void handle(const Input& input) override {
        Input steering = input;
        steering.left.down &= tool_ == 0;
        navigator_.handle(steering);
        picture_size_ = input.size;
        pointed_at_ = tool_ != 0 && input.hovering ? navigator_.ground_at(input.pointer, input.size) : std::nullopt;
        has_had_input_ = true;
        brush_seconds_ = pointed_at_ && input.left.down ? std::min(input.seconds, 0.1f) : 0;
        is_in_stroke_ &= input.left.down;
    }

    void step(Frame& frame) override {
        if (brush_seconds_ > 0) {
            brush(*pointed_at_, brush_seconds_);
        }
        erode(params_.flag("erode") ? frame.steps : 0);
        seconds_ += frame.steps * double{step_seconds};
        seconds_behind_ = frame.lag * step_seconds;
        navigator_.advance(frame.steps, frame.lag);
        if (!std::exchange(has_had_input_, false) && frame.steps == 0) { // A screenshot.
            renderer_.spare_no_detail();
        }
        const bool is_brushing = std::exchange(brush_seconds_, 0) > 0;
        renderer_.prepare(frame.shared, navigator_.viewpoint(frame.size), frame.steps > 0 || is_brushing);
    }

    void draw(glm::ivec2 size) override {
        Marks marks;
        if (tool_ != 0 || params_.flag("outline")) {
            marks.outline = tool_ != 0 ? field_.edited_region() : field_.chosen_region();
        }
        if (pointed_at_) {
            marks.brush = *pointed_at_;
            marks.brush_radius = editor_.brush_radius();
        }
        const Viewpoint viewpoint = navigator_.viewpoint(size);
        renderer_.draw_ground(viewpoint, marks, seconds_ - seconds_behind_);
        renderer_.draw_sky(viewpoint);
    }

    View view() const override { return navigator_.view(); }
    void set_view(const View& view) override { navigator_.set_view(view); }

    void save(StateWriter& state) override {
        editor_.save(state);
        navigator_.save(state);
        state.add_value("terrain/seconds", seconds_);
        state.add_value("terrain/unshown_steps", unshown_steps_);
    }

    void restore(const StateReader& state) override {
        editor_.restore(state);
        drop_cached_ground();
        navigator_.restore(state);
        seconds_ = state.value<double>("terrain/seconds");
        unshown_steps_ = state.value("terrain/unshown_steps", 0, steps_between_showings);
    }

    int64_t work_version() const override { return field_.edits.work_version; }
    int64_t edits_made() const override { return editor_.edits_made(); }
    bool undo_edit() override { return follow_history(editor_.undo()); }
    bool redo_edit() override { return follow_history(editor_.redo()); }

    void parameter_changed(std::string_view name) override {
        const std::string& group = params_.describe(name).group;
        const bool moves_region = name.starts_with("origin_") || name == "export_size" || name == "export_spacing";
        if (group == "Land" || (moves_region && heightmap_)) {
            field_.reshape();
            editor_.follow_parameters();
            drop_cached_ground();
        } else if (group == "Materials" || name.starts_with("sun_") || name == "shadows") {
            drop_cached_ground();
        }
        if (name.starts_with("sun_") || name == "clouds") {
            renderer_.repaint_sky();
        }
        if (name.starts_with("origin_") || (moves_region && heightmap_)) {
            navigator_.visit_region();
        }
    }

    void code_changed() override {
        drop_cached_ground();
        renderer_.repaint_sky();
    }

    std::vector<Figure> figures() override {
        return {{"triangles", renderer_.triangles()},
                {"chunks", renderer_.chunks_in_view()},
                {"erosion_steps", editor_.steps_eroded()}};
    }

    void show_controls(Controls& controls) override {
        controls.choice(tool_labels, tool_);
        const bool is_eroding = params_.flag("erode");
        if (controls.button(is_eroding ? "Stop eroding" : "Erode", "Rain and gravity work on the region", true)) {
            // A region that nobody has placed goes to where the user is looking.
            if (!field_.edits.exist() && field_.chosen_region().origin == glm::dvec2(0)) {
                bring_region_to(navigator_.focus(picture_size_));
            }
            if (!is_eroding) {
                editor_.remember();
            }
            controls.requests.set_parameter("erode", is_eroding ? "false" : "true");
        }
        if (controls.button("Region here", "Moves what is exported and eroded to the middle of the view",
                            !heightmap_)) {
            centre_region(navigator_.focus(picture_size_));
        }
        if (controls.button("Go to region", "Moves the camera to what is exported and eroded", true)) {
            params_.set("outline", "true");
            navigator_.look_over(field_.chosen_region());
        }
        if (controls.button("Discard edits", "Undoes all erosion and brushing", field_.edits.exist())) {
            controls.requests.run_long("Discarding the edits", [this] { discard_edits(); });
        }
        offer_sizes(controls);
    }

    void require_exportable(const Path& path) const override {
        if (is_mesh_file(path)) {
            require_meshable(field_.chosen_region());
        }
    }

    void export_to(const Path& path) override { export_region(field_, path); }

private:
    void discard_edits() {
        editor_.remember();
        heightmap_ ? editor_.open(*heightmap_) : editor_.discard();
        params_.set("erode", "false");
        drop_cached_ground();
    }

    bool follow_history(bool has_moved) {
        if (has_moved) {
            params_.set("erode", "false"); // Or what came back would be worn away at once.
            drop_cached_ground();
        }
        return has_moved;
    }

    /// Each size covers the same ground.
    void offer_sizes(Controls& controls) {
        const Region region = field_.chosen_region();
        controls.text(fmt::format("Exports cover {:.0f} × {:.0f} m, in a size for Unity or Unreal:", region.extent().x,
                                  region.extent().y));
        for (int i = 0; i < std::ssize(engine_sizes); ++i) {
            const int size = engine_sizes.at(i);
            const std::string engine = i < unity_sizes ? "Unity" : "Unreal";
            if (controls.button(std::to_string(size), "Samples a side, as " + engine + " wants them",
                                size != region.size.x)) {
                params_.set("export_spacing", params_.within_limits("export_spacing", region.extent().x / (size - 1)));
                controls.requests.set_parameter("export_size", std::to_string(size));
            }
        }
    }

    /// Whole samples from the world's origin, so that regions placed this way line up.
    void centre_region(glm::dvec2 centre) {
        const Region region = field_.chosen_region();
        const glm::dvec2 origin = glm::round((centre - region.extent() / 2.0) / region.spacing) * region.spacing;
        params_.set("origin_x", params_.within_limits("origin_x", origin.x));
        params_.set("origin_z", params_.within_limits("origin_z", origin.y));
        params_.set("outline", "true");
    }

    void bring_region_to(glm::dvec2 place) {
        if (!field_.chosen_region().holds(place)) {
            centre_region(place);
        }
    }

    /// Erosion is slow, and showing it costs more than it does, so the chunks follow a few steps at a time.
    void erode(int steps) {
        if (steps > 0) {
            editor_.erode(steps * params_.integer("erosion_speed"));
            unshown_steps_ += steps;
        }
        if (unshown_steps_ >= (steps > 0 ? steps_between_showings : 1)) {
            touch(field_.edits.region.origin, field_.edits.region.origin + field_.edits.region.extent());
            unshown_steps_ = 0;
        }
    }

    void brush(glm::dvec2 centre, float seconds) {
        if (!field_.edits.exist()) {
            bring_region_to(centre);
        }
        if (!is_in_stroke_) {
            editor_.remember();
            is_in_stroke_ = true;
        }
        const auto kind = static_cast<Brush>(tool_ - 1);
        editor_.brush(kind, centre, seconds);
        touch(centre - editor_.brush_radius(), centre + editor_.brush_radius());
        params_.set("autopilot", "false");
        if (kind == Brush::rain) {
            params_.set("erode", "true"); // The water would otherwise stand where it fell.
        }
    }

    void touch(glm::dvec2 low, glm::dvec2 high) {
        const double margin = field_.edits.margin() * field_.edits.region.spacing;
        renderer_.touch(low - margin, high + margin);
        navigator_.forget_ground();
    }

    void drop_cached_ground() {
        renderer_.drop_cached_ground();
        navigator_.forget_ground();
    }

    Parameters& params_;
    HeightField field_;
    Editor editor_;
    TerrainRenderer renderer_;
    Navigator navigator_;
    OpenHeightmap heightmap_;
    double seconds_ = 0;
    double seconds_behind_ = 0;
    int unshown_steps_ = 0; ///< Of erosion.
    glm::ivec2 picture_size_{1};
    int tool_ = 0; ///< An index of tool_labels.
    std::optional<glm::dvec2> pointed_at_;
    float brush_seconds_ = 0;
    bool is_in_stroke_ = false;
    bool has_had_input_ = false;
};

} // namespace

void run_benchmarks(Bench& bench);

SimulationType type() {
    return {.name = "terrain",
            .title = "Terrain",
            .key = 4,
            .mouse_help = "Drag to look, W A S D Q E to fly, scroll for speed. With a brush, right-drag looks",
            .create = create<Terrain>,
            .run_benchmarks = run_benchmarks,
            .opens = {".png", ".r16"},
            .read = open_heightmap,
            .fit_to = fit_to_heightmap,
            .files_behind = files_behind_heightmap,
            .save_document = save_heightmap,
            .restore_document = restore_heightmap,
            .exports = {".png", ".r16", ".glb", ".obj", ".ply", ".stl"},
            .files_beside_export = files_beside_export,
            .work_parameter = "erode"};
}

} // namespace kernelarium::terrain
