#include "engine/sims/terrain/terrain_renderer.hpp"

#include "engine/sims/terrain/daylight.hpp"

#include <numbers>

namespace kernelarium::terrain {

namespace {

constexpr int ripple_period = 1024;
constexpr int dome_sectors = 64;
constexpr int dome_rings = 20;
constexpr double detail_regained_per_frame = 0.05;
constexpr double look_ahead = 1.1; // Chunks are made early once they are within this many times their range.
constexpr float look_around_degrees = 75;
constexpr size_t most_early = 1;

/// One chunk's triangles, a quarter at a time.
GlBuffer make_indices(int quads) {
    const int half = quads / 2;
    const int side = quads + 1;
    std::vector<uint16_t> indices;
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (int quad = 0; quad < half * half; ++quad) {
            const int corner = (quarter / 2 * half + quad / half) * side + quarter % 2 * half + quad % half;
            for (const int offset : {0, side, side + 1, 0, side + 1, 1}) {
                indices.push_back(static_cast<uint16_t>(corner + offset));
            }
        }
    }
    return make_buffer(indices.size() * sizeof(uint16_t), indices.data());
}

std::string shader_prelude(const Fineness& fineness, bool inspecting) {
    return fineness.prelude() + define("BRIGHTEST_LIGHT", brightest_light) + define("RIPPLE_PERIOD", ripple_period) +
           define("DOME_SECTORS", dome_sectors) + define("DOME_RINGS", dome_rings) + define("INSPECTING", inspecting);
}

glm::dvec2 on_map(const glm::dvec3& position) {
    return {position.x, position.z};
}

} // namespace

TerrainRenderer::TerrainRenderer(GpuContext& gpu, HeightField& field, uint32_t seed)
    : field_(field), seed_(seed), tier_(field.params.tier()), fineness_(Fineness::at(tier_)),
      chunks_(gpu.interop, field, fineness_),
      paint_sky_(build_program(field.device, field.params, "sky.cl").kernel("paint_sky")),
      indices_(make_indices(fineness_.quads)),
      instance_buffer_(make_buffer(ChunkCache::capacity * sizeof(Instance), nullptr, GL_DYNAMIC_STORAGE_BIT)),
      plain_shader_("terrain/ground.vert", "terrain/ground.frag", shader_prelude(fineness_, false)),
      inspecting_shader_("terrain/ground.vert", "terrain/ground.frag", shader_prelude(fineness_, true)),
      sky_shader_("terrain/sky.vert", "terrain/sky.frag", shader_prelude(fineness_, false)) {
    sky_.resize(gpu.interop, glm::ivec2(by_tier(tier_, 1024, 1536, 2560, 2560)));
}

// At a switch, or while a slider is dragged, most devices have time for only a coarse world. It sharpens afterwards.
void TerrainRenderer::drop_cached_ground() {
    chunks_.forget_all();
    affordable_detail_ = is_quick() ? affordable_detail_ : Quadtree::least_detail;
}

void TerrainRenderer::touch(glm::dvec2 low, glm::dvec2 high) {
    const glm::dvec3 to_sun = Daylight(field_.params).to_sun;
    const glm::dvec2 longest_shadow = -on_map(to_sun) * (field_.params.precise("vertical_scale") / to_sun.y);
    chunks_.touch(glm::min(low, low + longest_shadow), glm::max(high, high + longest_shadow));
}

void TerrainRenderer::prepare(AcquireScope& scope, const Viewpoint& viewpoint, bool is_changing) {
    const Parameters& params = field_.params;
    if (std::exchange(has_dated_sky_, false)) {
        const int side = sky_.size().x;
        paint_sky_(side * side / lanes(field_.device), params, Daylight(params), seed_, side, scope.acquire(sky_));
    }
    tree_ = {.eye = on_map(viewpoint.eye),
             .altitude = viewpoint.altitude,
             .detail = std::min(params.precise("detail"), affordable_detail_),
             .view_distance = params.precise("view_distance"),
             .finest_level = fineness_.finest_level,
             .heights = {0, params.real("vertical_scale") * (field_.edits.water.empty() ? 1 : 2)}};
    affordable_detail_ += detail_regained_per_frame;
    const Frustum frustum(viewpoint.eye, viewpoint.camera.view_projection());
    std::vector<Piece> pieces = tree_.select(frustum);
    while (pieces.size() > ChunkCache::capacity) { // At the least detail, even the chunks all round the eye fit.
        tree_.detail = std::max(0.9 * tree_.detail, Quadtree::least_detail);
        pieces = tree_.select(frustum);
    }

    // One chunk would leave most of a GPU idle, so a small one makes two frames' share in every second frame.
    const size_t shares = tier_ != Tier::small ? 1 : ++frames_ % 2 * 2;
    const std::vector<Piece> later =
        is_changing && !is_quick() && shares > 0 ? likely_next(viewpoint) : std::vector<Piece>();
    const size_t most_repainted = by_tier(tier_, 2, 4, 6, 24);
    chunks_.supply(scope, {pieces, later, shares * most_early, is_changing ? shares * most_repainted : pieces.size()});
    list_runs(std::move(pieces), frustum);
}

/// The chunks in a wider view and a little beyond their range, starting with those straight ahead.
std::vector<Piece> TerrainRenderer::likely_next(const Viewpoint& viewpoint) const {
    Quadtree wider = tree_;
    wider.detail *= look_ahead;
    wider.view_distance *= look_ahead;
    const Camera& camera = viewpoint.camera;
    const Camera wide_angle(camera.eye, camera.forward, camera.size, 1, look_around_degrees);
    std::vector<Piece> pieces = wider.select(Frustum(viewpoint.eye, wide_angle.view_projection()));
    const glm::dvec2 ahead = on_map(viewpoint.camera.forward);
    std::ranges::sort(pieces, std::greater(), [&](const Piece& piece) {
        const glm::dvec2 widths_away = (piece.chunk.corner() - tree_.eye) / piece.chunk.width() + 0.5;
        return (glm::dot(widths_away, ahead) + 1) / (glm::dot(widths_away, widths_away) + 1);
    });
    return pieces;
}

void TerrainRenderer::list_runs(std::vector<Piece> pieces, const Frustum& frustum) {
    const glm::i64vec2 under_eye(glm::floor(tree_.eye / Chunk{fineness_.finest_level}.width()));
    anchor_ = {fineness_.finest_level, under_eye.x, under_eye.y};
    instances_.clear();
    runs_.clear();
    // Near ground first, so that the depth test spares what it hides.
    std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.chunk.level; });
    for (const auto& [chunk, quarters] : pieces) {
        const int slot = chunks_.slot_of(chunk);
        const int instance = static_cast<int>(instances_.size());
        for (int quarter = 0; quarter < 4; ++quarter) {
            if ((quarters >> quarter & 1) == 0 ||
                !frustum.touches(chunk.child(quarter), chunks_.bounds(slot)[quarter])) {
                continue;
            }
            if (runs_.empty() || runs_.back().slot != slot ||
                runs_.back().first_quarter + runs_.back().quarters != quarter) {
                runs_.push_back({instance, slot, quarter, 0});
            }
            ++runs_.back().quarters;
        }
        if (!runs_.empty() && runs_.back().slot == slot) {
            const glm::dvec2 corner = (chunk.corner() - anchor_.corner()) / anchor_.width() * double(fineness_.quads);
            const int parent = chunk.level < tree_.top_level() ? chunks_.slot_of(chunk.parent()) : -1;
            instances_.push_back({{corner, chunk.width() / anchor_.width(), chunk.level},
                                  {slot, parent, 0.5 * (chunk.x & 1), 0.5 * (chunk.z & 1)}});
        }
    }
}

int64_t TerrainRenderer::triangles() const {
    int64_t quarters = 0;
    for (const Run& run : runs_) {
        quarters += run.quarters;
    }
    return quarters * indices_per_quarter() / 3;
}

void TerrainRenderer::describe_scene(const Shader& shader, const Viewpoint& viewpoint, const Marks& marks,
                                     double seconds) const {
    const Parameters& params = field_.params;
    const Daylight daylight(params);
    const glm::dvec2 eye = on_map(viewpoint.eye);
    const glm::vec2 from_anchor = eye - anchor_.corner();
    const float haze = params.real("haze");
    shader.use()
        .set("view_projection", viewpoint.camera.view_projection())
        .set("eye", glm::vec3(from_anchor.x, viewpoint.eye.y, from_anchor.y))
        .set("finest_quad", static_cast<float>(finest_quad()))
        .set("altitude", static_cast<float>(tree_.altitude))
        .set("morph_range", tree_.morph_range())
        .set("view_distance", params.real("view_distance"))
        .set("haze_per_metre", haze * haze * 5e-4f)
        .set("haze_height", std::max(0.7f * params.real("vertical_scale"), 1500.0f))
        .set("to_sun", glm::vec3(daylight.to_sun))
        .set("sunlight", glm::vec3(daylight.sunlight))
        .set("ripple_origin",
             glm::vec3(glm::mod(eye, double{ripple_period}), std::fmod(seconds / 2, 2 * std::numbers::pi)))
        .set("view", params.choice_index("view"))
        .set("region",
             marks.outline ? glm::vec4(marks.outline->centre() - eye, marks.outline->extent() / 2.0) : glm::vec4(0))
        .set("brush", glm::vec3(marks.brush - eye, marks.brush_radius));
}

void TerrainRenderer::draw_ground(const Viewpoint& viewpoint, const Marks& marks, double seconds) {
    const bool inspecting = marks.outline || marks.brush_radius > 0 || field_.params.text("view") != "shaded";
    describe_scene(inspecting ? inspecting_shader_ : plain_shader_, viewpoint, marks, seconds);
    // Filtering is dear in software, and not missed until the finest texels are larger than a few pixels.
    const GLint filter = tier_ != Tier::cpu || tree_.altitude < 2 * anchor_.width() ? GL_LINEAR : GL_NEAREST;
    glTextureParameteri(chunks_.tiles(), GL_TEXTURE_MIN_FILTER, filter);
    glTextureParameteri(chunks_.tiles(), GL_TEXTURE_MAG_FILTER, filter);
    glBindTextureUnit(0, chunks_.tiles());
    sky_.bind(1);
    glNamedBufferSubData(instance_buffer_, 0, static_cast<GLsizeiptr>(instances_.size() * sizeof(Instance)),
                         instances_.data());
    vertex_array_.attribute(0, chunks_.vertices(), {2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, height)})
        .attribute(1, chunks_.vertices(), {4, GL_SHORT, sizeof(Vertex), offsetof(Vertex, normal)})
        .attribute(2, chunks_.vertices(), {4, GL_SHORT, sizeof(Vertex), offsetof(Vertex, tangent)})
        .attribute(3, instance_buffer_, {4, GL_FLOAT, sizeof(Instance), offsetof(Instance, placement), true})
        .attribute(4, instance_buffer_, {4, GL_FLOAT, sizeof(Instance), offsetof(Instance, layers), true})
        .indices(indices_)
        .bind();
    glEnable(GL_CULL_FACE);
    for (const Run& run : runs_) {
        const size_t offset = sizeof(uint16_t) * run.first_quarter * indices_per_quarter();
        glDrawElementsInstancedBaseVertexBaseInstance(
            GL_TRIANGLES, run.quarters * indices_per_quarter(), GL_UNSIGNED_SHORT,
            reinterpret_cast<const void*>(offset), // NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers.
            1, run.slot * fineness_.vertices(), run.instance);
    }
    glDisable(GL_CULL_FACE);
}

void TerrainRenderer::draw_sky(const Viewpoint& viewpoint) {
    sky_.bind(1);
    sky_shader_.use()
        .set("view_projection", viewpoint.camera.view_projection())
        .set("lowest_elevation", static_cast<float>(-std::atan2(viewpoint.eye.y, 0.9 * tree_.view_distance) - 0.01));
    no_attributes_.bind();
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (dome_sectors + 1), dome_rings + 1);
}

} // namespace kernelarium::terrain
