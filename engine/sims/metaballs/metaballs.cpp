#include "engine/core/error.hpp"
#include "engine/sims/metaballs/ball_source.hpp"
#include "engine/sims/metaballs/display.hpp"
#include "engine/sims/metaballs/volume_source.hpp"

namespace kernelarium::metaballs {

namespace {

std::unique_ptr<Source> make_source(const SimulationContext& context) {
    if (context.params.text("source") == "volume") {
        return std::make_unique<VolumeSource>(context);
    }
    return std::make_unique<BallSource>(context);
}

/// What a display is made for. Another value needs another display.
struct DisplayKind {
    DisplayKind(const std::string& view, SampleType sample_type)
        : make(view == "rays" ? make_ray_display : (view == "points" ? make_point_display : make_mesh_display)),
          type(sample_type) {}

    bool operator==(const DisplayKind&) const = default;

    decltype(&make_mesh_display) make;
    SampleType type;
};

/// Joins a source of a field to a display of it.
class Metaballs final : public Simulation {
public:
    explicit Metaballs(const SimulationContext& context)
        : context_(context), source_(make_source(context)), kind_(wanted_kind()),
          display_(kind_.make(context, kind_.type)) {
        if (context.params.text("source") == "balls" && context.params.text("motion") == "orbits") {
            orbit_.distance = 2.6f; // They keep out of the box's corners.
        }
    }

    void handle(const Input& input) override {
        Input for_camera = input;
        if (source_->handle(input, orbit_.camera(input.size))) {
            for_camera.left = {};
        }
        orbit_.handle(for_camera);
    }

    void step(Frame& frame) override {
        const bool has_moved = source_->advance(frame.steps, frame.lag);
        const bool was_edited = std::exchange(is_edited_, false);
        display_->prepare(frame.shared, *source_, orbit_.camera(frame.size), has_moved || was_edited);
    }

    void draw(glm::ivec2 size) override {
        const glm::vec3 color = context_.params.linear_color("backdrop");
        const Floor floor{.centre = {0, source_->stage().floor_height, 0},
                          .radius = 2.6f,
                          .light = color,
                          .wall_light = 0.3f * glm::pow(color, glm::vec3(1.3f))};
        display_->draw(orbit_.camera(size), floor);
    }

    Look look() const override { return display_->look(); }
    View view() const override { return orbit_.view(); }
    void set_view(const View& view) override { orbit_.set_view(view); }

    void save(StateWriter& state) override { source_->save(state); }
    void restore(const StateReader& state) override { source_->restore(state); }

    void code_changed() override {
        source_->code_changed();
        is_edited_ = true;
    }

    void parameter_changed(std::string_view name) override {
        source_->parameter_changed(name);
        if (const DisplayKind kind = wanted_kind(); kind != kind_) {
            display_ = kind.make(context_, kind.type);
            kind_ = kind;
        }
        is_edited_ = true;
    }

    std::vector<Figure> figures() override {
        const MeshSize size = display_->mesh_size().value_or(MeshSize{});
        return {{"vertices", int64_t{size.vertices}}, {"triangles", int64_t{size.triangles}}};
    }

    void show_controls(Controls& controls) override { source_->show_controls(controls); }

    void export_to(const Path& path) override {
        const Mesh mesh = source_->mesh_for_export();
        if (mesh.triangles.empty()) {
            throw InputError("there is no surface at iso {} to export. Try one between {:.6g} and {:.6g}",
                             context_.params.format("iso"), source_->range().low, source_->range().high);
        }
        write_mesh(path, mesh);
    }

private:
    DisplayKind wanted_kind() const { return {context_.params.text("view"), source_->grid().type}; }

    SimulationContext context_;
    std::unique_ptr<Source> source_;
    DisplayKind kind_;
    std::unique_ptr<Display> display_;
    OrbitCamera orbit_{.target = {0, 0.92f, 0}, .distance = 3.15f, .heading = {0.25f, -0.24f}};
    bool is_edited_ = true;
};

} // namespace

void run_benchmarks(Bench& bench);

SimulationType type() {
    return {.name = "metaballs",
            .title = "Metaballs",
            .key = 2,
            .mouse_help = "Drag a ball to move it, or elsewhere to turn; right-drag to pan, scroll to zoom",
            .create = create<Metaballs>,
            .run_benchmarks = run_benchmarks,
            .opens = {".nrrd", ".nhdr", ".mha", ".mhd", ".raw"},
            .read = [](const Path& path, const Parameters& params) { return std::any(open_volume(path, params)); },
            .fit_to = fit_to_volume,
            .require_applicable = require_applicable_to_volume,
            .files_behind = files_behind_volume,
            .exports = mesh_extensions()};
}

} // namespace kernelarium::metaballs
