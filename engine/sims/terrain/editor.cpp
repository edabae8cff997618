#include "engine/sims/terrain/editor.hpp"

#include "engine/core/progress.hpp"
#include "kernels/terrain.hpp"

#include <glm/glm.hpp>

#include <numeric>

namespace kernelarium::terrain {

namespace {

/// The sliders all run from 0 to 1, and mean the same at any spacing.
terrain_cl::Rates rates_of(const Parameters& params, float spacing) {
    const float capacity = 250 * params.real("capacity");
    const float dissolving = 0.04f * params.real("dissolving");
    const bool is_closed = params.flag("closed_basin");
    return {.cells_per_metre = 1 / spacing,
            .rain = 2e-4f * params.real("rain") * spacing,
            .evaporation = 0.006f * params.real("evaporation"),
            .capacity = capacity,
            .dissolving = dissolving,
            .deposition = 0.1f * params.real("deposition"),
            .slumping = 0.006f * capacity * dissolving / spacing,
            .crumbling = 0.08f * params.real("crumbling"),
            .talus = std::tan(glm::radians(params.real("talus_angle"))) * spacing,
            .sea = is_closed ? 0 : params.real("water_level") * params.real("vertical_scale"),
            .is_closed = is_closed ? 1 : 0};
}

constexpr int links_per_cell = 4;
constexpr float brush_radii_per_second = 1.5f;
constexpr float brush_rain_cells_per_second = 3;
constexpr size_t most_undo_steps = 100;
constexpr size_t most_undo_bytes = 256 << 20;

} // namespace

Editor::Editor(HeightField& field)
    : field_(field), erode_(build_program(field.device, field.params, "erosion.cl")
                                .kernel("erode", field.device.is_gpu() ? Extent(64, 4) : Extent(32, 1))),
      brush_program_(field.device, "terrain/brush.cl"), brush_(brush_program_.kernel("brush", {16, 4})),
      carry_edits_(brush_program_.kernel("carry_edits")) {}

Buffer<float> Editor::empty_planes(const Edits& edits, size_t count) {
    auto plane = field_.device.allocate<float>(count * edits.plane_size());
    field_.device.fill(plane, 0);
    return plane;
}

Buffer<float> Editor::generated_plane(const Edits& edits) {
    Buffer<float> plane = empty_planes(edits);
    field_.sample({{edits.region.grid()}}, edits.shape(), plane, HeightField::FrameTarget::generated,
                  edits.first_cell());
    return plane;
}

Buffer<float> Editor::copy_of(const Buffer<float>& plane) {
    auto copy = field_.device.allocate<float>(plane.size());
    field_.device.copy(plane, copy, plane.size());
    return copy;
}

Region Editor::placed_heightmap(glm::ivec2 size) const {
    const Region chosen = Region::chosen_in(field_.params);
    return {chosen.origin, chosen.spacing * ((chosen.size.x - 1.0) / (size.x - 1.0)), size};
}

void Editor::open(const Heightmap& heightmap) {
    Edits edits{.region = placed_heightmap(heightmap.size),
                .vertical_scale = field_.params.real("vertical_scale"),
                .is_opened = true};
    edits.ground = empty_planes(edits);
    const double metres_per_level = double{edits.vertical_scale} / Heightmap::top_level;
    const size_t width = heightmap.size.x;
    const size_t pitch = edits.shape().pitch;
    std::vector<float> band;
    for (int top = 0; top < heightmap.size.y; top += band_rows) {
        checkpoint("Placing the heightmap", static_cast<double>(top) / heightmap.size.y);
        const int rows = std::min(band_rows, heightmap.size.y - top);
        band.resize(rows * pitch);
        for (int row = 0; row < rows; ++row) {
            std::ranges::transform(std::span(heightmap.levels).subspan((top + row) * width, width), &band[row * pitch],
                                   [=](uint16_t level) { return static_cast<float>(level * metres_per_level); });
        }
        field_.device.write(edits.ground, band, edits.first_cell() + top * pitch);
    }
    discard();
    field_.edits = edits;
}

void Editor::discard() {
    field_.edits = {};
    stream_ = next_stream_ = {};
    next_ground_ = next_water_ = {};
    steps_eroded_ = 0;
}

void Editor::follow_parameters() {
    carry(field_.edits);
}

void Editor::carry(Edits& edits) {
    if (edits.exist()) {
        const float vertical_scale = field_.params.real("vertical_scale");
        const Buffer<float> land = edits.is_opened ? Buffer<float>() : generated_plane(edits);
        carry_edits_(edits.plane_size(), edits.ground, edits.unedited, land, vertical_scale / edits.vertical_scale,
                     static_cast<int>(edits.plane_size()));
        edits.unedited = land;
        edits.vertical_scale = vertical_scale;
        edits.region = edits.is_opened ? placed_heightmap(edits.region.size) : edits.region;
    }
}

void Editor::remember() {
    Edits kept = field_.edits;
    kept.water = {};
    kept.ground = copy_of(kept.ground);
    undo_.push_back(kept);
    redo_.clear();
    ++edits_made_;
    const auto bytes = [this] {
        return std::transform_reduce(undo_.begin(), undo_.end(), size_t{0}, std::plus(),
                                     [](const Edits& edits) { return edits.ground.bytes(); });
    };
    while (undo_.size() > most_undo_steps || (undo_.size() > 1 && bytes() > most_undo_bytes)) {
        undo_.pop_front();
    }
}

bool Editor::move_in_history(std::deque<Edits>& from, std::deque<Edits>& to) {
    if (from.empty()) {
        return false;
    }
    carry(from.back()); // The land may have changed since.
    to.push_back(field_.edits);
    to.back().water = {};
    discard();
    field_.edits = from.back();
    from.pop_back();
    return true;
}

void Editor::begin_edits() {
    if (!field_.edits.exist()) {
        Edits edits{.region = Region::chosen_in(field_.params), .vertical_scale = field_.params.real("vertical_scale")};
        edits.unedited = generated_plane(edits);
        edits.ground = copy_of(edits.unedited);
        field_.edits = edits;
    }
}

void Editor::begin_erosion() {
    begin_edits();
    if (field_.edits.water.empty()) {
        const auto plane = [this] { return empty_planes(field_.edits); };
        const auto stream = [&] { return Stream{plane(), empty_planes(field_.edits, links_per_cell)}; };
        // All or none of them, in case they do not fit.
        std::tie(stream_, next_stream_, next_ground_, next_water_, field_.edits.water) =
            std::tuple(stream(), stream(), plane(), plane(), plane());
    }
}

void Editor::erode(int steps) {
    begin_erosion();
    Edits& edits = field_.edits;
    const auto rates = rates_of(field_.params, static_cast<float>(edits.region.spacing));
    const Shape shape = edits.shape();
    for (int step = 0; step < steps; ++step) {
        erode_({shape.pitch / lanes(field_.device), shape.rows}, rates, edits.region.size, shape.pitch,
               edits.first_cell(), static_cast<int>(edits.plane_size()), edits.ground, edits.water, stream_.sediment,
               stream_.velocities, next_ground_, next_water_, next_stream_.sediment, next_stream_.velocities);
        std::swap(edits.ground, next_ground_);
        std::swap(edits.water, next_water_);
        std::swap(stream_, next_stream_);
        edits.work_version = ++changes_;
    }
    steps_eroded_ += steps;
}

void Editor::save(StateWriter& state) const {
    const Edits& edits = field_.edits;
    if (!edits.exist()) {
        return;
    }
    state.add_array("edits/place", std::array{edits.region.origin.x, edits.region.origin.y, edits.region.spacing});
    state.add_value("edits/width", edits.region.size.x);
    state.add_value("edits/height", edits.region.size.y);
    state.add_value("edits/is_work", int{edits.work_version != 0});
    state.add_value("edits/erosion_steps", steps_eroded_);
    state.add_buffer("edits/ground", edits.ground);
    if (!edits.water.empty()) {
        state.add_buffer("edits/water", edits.water);
    }
    if (!edits.water.empty() && state.wants_everything()) {
        state.add_buffer("edits/sediment", stream_.sediment);
        state.add_buffer("edits/velocities", stream_.velocities);
    }
}

void Editor::restore(const StateReader& state) {
    if (!state.has("edits/ground")) {
        return;
    }
    const auto place = state.array<double>("edits/place", 3);
    state.require(std::abs(place[0]) + std::abs(place[1]) < 4e9 && place[2] > 1e-8 && place[2] < 2e8, "edits/place");
    const auto side = [&](const char* name) { return state.value(name, 2, Heightmap::max_side); };
    Edits edits{.region = {{place[0], place[1]}, place[2], {side("edits/width"), side("edits/height")}},
                .vertical_scale = field_.params.real("vertical_scale"),
                .is_opened = field_.edits.is_opened,
                .work_version = state.value<int>("edits/is_work") != 0 ? ++changes_ : 0};
    const auto ground = state.array<float>("edits/ground", edits.plane_size());
    discard();
    edits.ground = field_.device.allocate<float>(ground.size());
    field_.device.write(edits.ground, ground);
    edits.unedited = edits.is_opened ? Buffer<float>() : generated_plane(edits);
    field_.edits = edits;
    if (state.has("edits/water")) {
        begin_erosion();
        state.fill(field_.device, "edits/water", field_.edits.water);
    }
    if (state.has("edits/sediment")) {
        state.fill(field_.device, "edits/sediment", stream_.sediment);
        state.fill(field_.device, "edits/velocities", stream_.velocities);
    }
    steps_eroded_ = state.value<int64_t>("edits/erosion_steps", 0, INT64_MAX / 2);
}

double Editor::brush_radius() const {
    const Region region = field_.edited_region();
    return std::max(field_.params.precise("brush_size") * region.width(), 1.5 * region.spacing);
}

void Editor::brush(Brush brush, glm::dvec2 centre, float seconds) {
    brush == Brush::rain ? begin_erosion() : begin_edits();
    Edits& edits = field_.edits;
    edits.work_version = ++changes_;
    const glm::dvec2 cell = (centre - edits.region.origin) / edits.region.spacing;
    const double radius = brush_radius() / edits.region.spacing;
    const glm::ivec2 first = glm::clamp(cell - radius, glm::dvec2(0), glm::dvec2(edits.region.size - 1));
    const glm::ivec2 last = glm::clamp(cell + radius, glm::dvec2(0), glm::dvec2(edits.region.size - 1));
    const double rate = brush == Brush::rain ? brush_rain_cells_per_second * edits.region.spacing
                                             : brush_radii_per_second * brush_radius();
    const float amount = static_cast<float>(rate) * seconds * field_.params.real("brush_strength");
    brush_({last.x - first.x + 1, last.y - first.y + 1}, brush == Brush::rain ? edits.water : edits.ground,
           edits.shape().pitch, edits.first_cell(), glm::ivec4(first, last), glm::vec2(cell),
           static_cast<float>(radius), brush == Brush::lower ? -amount : amount, edits.vertical_scale);
}

} // namespace kernelarium::terrain
