#include "engine/core/error.hpp"
#include "engine/sims/simulation.hpp"
#include "engine/sims/terrain/benchmarks.hpp"
#include "engine/sims/terrain/editor.hpp"
#include "engine/sims/terrain/exports.hpp"
#include "engine/sims/terrain/pilot.hpp"

namespace kernelarium::terrain {

namespace {

const std::vector<std::string> tool_labels{"Fly", "Raise", "Lower", "Rain"};
constexpr std::array engine_sizes{513, 1025, 2049, 4097, 1009, 2017, 4033, 8129};
constexpr int unity_sizes = 4;
constexpr int steps_between_showings = 5;

/// The value nearest to `wanted` that a parameter can take.
double within_limits(const Parameters& params, std::string_view name, double wanted) {
    const Interval limits = params.describe(name).limits;
    return std::clamp(wanted, limits.low, limits.high);
}

class Terrain final : public Simulation {
public:
    explicit Terrain(const Setup& setup)
        : params_(setup.params), world_(setup.machine.device, params_, setup.seed), editor_(world_),
          landscape_(setup.machine, world_, setup.seed), pilot_(world_, params_) {
        if (const auto* opened = std::any_cast<OpenHeightmap>(&setup.document)) {
            heightmap_ = *opened;
            editor_.open(*heightmap_);
        } else if (params_.flag("erode")) {
            editor_.erode(0);
        }
        start_afresh();
        pilot_.visit_region();
    }

    void handle(const Input& input) override {
        Input steering = input;
        steering.left.down &= tool_ == 0;
        pilot_.handle(steering);
        picture_size_ = input.size;
        pointed_at_ = tool_ != 0 && input.hovering ? pilot_.ground_at(input.pointer, input.size) : std::nullopt;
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
        pilot_.advance(frame.steps);
        if (!std::exchange(has_had_input_, false) && frame.steps == 0) { // A screenshot.
            landscape_.spare_no_detail();
        }
        const bool is_brushing = std::exchange(brush_seconds_, 0) > 0;
        landscape_.prepare(frame.shared, pilot_.viewpoint(frame.size), frame.steps > 0 || is_brushing);
    }

    void draw(glm::ivec2 size) override {
        Marks marks;
        if (tool_ != 0 || params_.flag("outline")) {
            marks.outline = tool_ != 0 ? world_.edited_region() : world_.chosen_region();
        }
        if (pointed_at_) {
            marks.brush = *pointed_at_;
            marks.brush_radius = editor_.brush_radius();
        }
        const Viewpoint viewpoint = pilot_.viewpoint(size);
        landscape_.draw_ground(viewpoint, marks, seconds_);
        landscape_.draw_sky(viewpoint);
    }

    View view() const override { return pilot_.view(); }
    void set_view(const View& view) override { pilot_.set_view(view); }

    bool has_unsaved_work() const override { return world_.edits.has_unsaved_strokes; }
    int64_t edits_made() const override { return editor_.edits_made(); }
    bool undo_edit() override { return follow_history(editor_.undo()); }
    bool redo_edit() override { return follow_history(editor_.redo()); }

    void parameter_changed(std::string_view name) override {
        const std::string& group = params_.describe(name).group;
        const bool moves_region = name.starts_with("origin_") || name == "export_size" || name == "export_spacing";
        if (group == "Land" || (moves_region && heightmap_)) {
            world_.reshape();
            editor_.follow_parameters();
            start_afresh();
        } else if (group == "Materials" || name.starts_with("sun_") || name == "shadows") {
            start_afresh();
        }
        if (name.starts_with("sun_") || name == "clouds") {
            landscape_.repaint_sky();
        }
        if (name.starts_with("origin_") || (moves_region && heightmap_)) {
            pilot_.visit_region();
        }
    }

    void code_changed() override {
        start_afresh();
        landscape_.repaint_sky();
    }

    std::vector<Figure> figures() override {
        return {{"triangles", landscape_.triangles()},
                {"chunks", landscape_.chunks_in_view()},
                {"erosion_steps", editor_.steps_eroded()}};
    }

    void show_controls(Controls& controls) override {
        controls.choice(tool_labels, tool_);
        const bool is_eroding = params_.flag("erode");
        if (controls.button(is_eroding ? "Stop eroding" : "Erode", "Rain and gravity work on the region", true)) {
            // A region that nobody has placed goes to where the user is looking.
            if (!world_.edits.exist() && world_.chosen_region().origin == glm::dvec2(0)) {
                bring_region_to(pilot_.focus(picture_size_));
            }
            controls.set_parameter("erode", is_eroding ? "false" : "true");
        }
        if (controls.button("Region here", "Moves what is exported and eroded to the middle of the view",
                            !heightmap_)) {
            centre_region(pilot_.focus(picture_size_));
        }
        if (controls.button("Go to region", "Moves the camera to what is exported and eroded", true)) {
            params_.set("outline", "true");
            pilot_.look_over(world_.chosen_region());
        }
        if (controls.button("Discard edits", "Undoes all erosion and brushing", world_.edits.exist())) {
            controls.run_long("Discarding the edits", [this] { discard_edits(); });
        }
        offer_sizes(controls);
    }

    void require_exportable(const Path& path) const override {
        if (is_mesh_file(path)) {
            require_meshable(world_.chosen_region());
        }
    }

    void export_to(const Path& path) override {
        export_region(world_, path);
        world_.edits.has_unsaved_strokes &= !world_.chosen_region().holds(world_.edits.region.centre());
    }

private:
    void discard_edits() {
        editor_.remember();
        heightmap_ ? editor_.open(*heightmap_) : editor_.discard();
        params_.set("erode", "false");
        start_afresh();
    }

    bool follow_history(bool has_moved) {
        if (has_moved) {
            params_.set("erode", "false"); // Or what came back would be worn away at once.
            start_afresh();
        }
        return has_moved;
    }

    /// Each size covers the same ground.
    void offer_sizes(Controls& controls) {
        const Region region = world_.chosen_region();
        controls.text(fmt::format("Exports cover {:.0f} × {:.0f} m, in a size for Unity or Unreal:", region.extent().x,
                                  region.extent().y));
        for (int i = 0; i < std::ssize(engine_sizes); ++i) {
            const int size = engine_sizes.at(i);
            const std::string engine = i < unity_sizes ? "Unity" : "Unreal";
            if (controls.button(std::to_string(size), "Samples a side, as " + engine + " wants them",
                                size != region.size.x)) {
                params_.set("export_spacing", within_limits(params_, "export_spacing", region.extent().x / (size - 1)));
                controls.set_parameter("export_size", std::to_string(size));
            }
        }
    }

    /// Whole samples from the world's origin, so that regions placed this way line up.
    void centre_region(glm::dvec2 centre) {
        const Region region = world_.chosen_region();
        const glm::dvec2 origin = glm::round((centre - region.extent() / 2.0) / region.spacing) * region.spacing;
        params_.set("origin_x", within_limits(params_, "origin_x", origin.x));
        params_.set("origin_z", within_limits(params_, "origin_z", origin.y));
        params_.set("outline", "true");
    }

    void bring_region_to(glm::dvec2 place) {
        if (!world_.chosen_region().holds(place)) {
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
            touch(world_.edits.region.origin, world_.edits.region.origin + world_.edits.region.extent());
            unshown_steps_ = 0;
        }
    }

    void brush(glm::dvec2 centre, float seconds) {
        if (!world_.edits.exist()) {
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
        const double margin = world_.edits.margin() * world_.edits.region.spacing;
        landscape_.touch(low - margin, high + margin);
        pilot_.forget_ground();
    }

    void start_afresh() {
        landscape_.start_afresh();
        pilot_.forget_ground();
    }

    Parameters& params_;
    World world_;
    Editor editor_;
    Landscape landscape_;
    Pilot pilot_;
    OpenHeightmap heightmap_;
    double seconds_ = 0;
    int unshown_steps_ = 0; ///< Of erosion.
    glm::ivec2 picture_size_{1};
    int tool_ = 0; ///< An index of tool_labels.
    std::optional<glm::dvec2> pointed_at_;
    float brush_seconds_ = 0;
    bool is_in_stroke_ = false;
    bool has_had_input_ = false;
};

/// A file that does not say how large it is becomes about 8 km wide, with mountains to match.
Heightmap::Placement guess_placement(glm::ivec2 size) {
    const int cells = std::max(size.x, size.y) - 1;
    return {.height_range = 1200, .spacing = std::exp2(std::round(std::log2(8192.0 / cells)))};
}

std::any open_heightmap(const Path& path, const Parameters& /*params*/) {
    return std::make_shared<const Heightmap>(read_heightmap(path));
}

void fit_to_heightmap(const std::any& document, Parameters& params) {
    const auto& heightmap = std::any_cast<const OpenHeightmap&>(document);
    const Heightmap::Placement placement = heightmap->placement.value_or(guess_placement(heightmap->size));
    params.set("vertical_scale", placement.height_range);
    params.set("export_size", heightmap->size.x);
    params.set("export_spacing", placement.spacing);
    params.set("origin_x", placement.origin.x);
    params.set("origin_z", placement.origin.y);
    const double width = placement.spacing * std::max(heightmap->size.x, heightmap->size.y);
    params.set("view_distance",
               within_limits(params, "view_distance", std::max(params.precise("view_distance"), 3 * width)));
    if (!heightmap->placement) { // A low sea hides little of the file.
        params.set("water_level", 0.012);
        params.set("sand_line", 0.015);
    }
}

} // namespace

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
            .exports = {".png", ".r16", ".glb", ".obj", ".ply", ".stl"}};
}

} // namespace kernelarium::terrain
