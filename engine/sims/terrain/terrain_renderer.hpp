#pragma once

#include "engine/gpu/interop/gpu_context.hpp"
#include "engine/rendering/camera.hpp"
#include "engine/rendering/shader.hpp"
#include "engine/sims/terrain/chunk_cache.hpp"

namespace kernelarium::terrain {

/// Where the world is seen from.
struct Viewpoint {
    glm::dvec3 eye;
    double altitude; ///< Over the ground nearby. It sets how fine the nearest chunks are.
    Camera camera;   ///< With its own eye at zero.
};

/// What is marked on the ground.
struct Marks {
    std::optional<Region> outline;
    glm::dvec2 brush{0};
    double brush_radius = 0;
};

/// Streams the chunks around a viewpoint and draws them under the sky.
class TerrainRenderer {
public:
    TerrainRenderer(GpuContext& gpu, HeightField& field, uint32_t seed);

    ChunkCache& chunks() { return chunks_; }
    /// Every chunk must be made again.
    void drop_cached_ground();
    /// A CPU otherwise starts with a coarse world, and sharpens it over many frames.
    void spare_no_detail() { affordable_detail_ = std::numeric_limits<double>::infinity(); }
    /// The ground has been edited between these corners.
    void touch(glm::dvec2 low, glm::dvec2 high);
    void repaint_sky() { has_dated_sky_ = true; }

    /// While `is_changing`, tiles may lag behind edits to keep the frame rate up.
    void prepare(AcquireScope& scope, const Viewpoint& viewpoint, bool is_changing);
    void draw_ground(const Viewpoint& viewpoint, const Marks& marks, double seconds);
    void draw_sky(const Viewpoint& viewpoint);

    int64_t triangles() const;
    int64_t chunks_in_view() const { return std::ssize(instances_); }

private:
    /// Whether a whole view can be made within a frame or two.
    bool is_quick() const { return tier_ == Tier::large; }
    /// The per-chunk attributes of shaders/terrain/ground.vert.
    struct Instance {
        glm::vec4 placement;
        glm::vec4 layers;
    };

    /// Neighbouring quarters of one chunk, drawn in one call.
    struct Run {
        int instance;
        int slot;
        int first_quarter;
        int quarters;
    };

    std::vector<Piece> likely_next(const Viewpoint& viewpoint) const;
    void list_runs(std::vector<Piece> pieces, const Frustum& frustum);
    void describe_scene(const Shader& shader, const Viewpoint& viewpoint, const Marks& marks, double seconds) const;
    double finest_quad() const { return Chunk{fineness_.finest_level}.width() / fineness_.quads; }
    int indices_per_quarter() const { return fineness_.quads * fineness_.quads / 4 * 6; }

    HeightField& field_;
    uint32_t seed_;
    Tier tier_;
    size_t frames_ = 0;
    Fineness fineness_;
    ChunkCache chunks_;
    Quadtree tree_;
    double affordable_detail_ = std::numeric_limits<double>::infinity();
    Chunk anchor_; ///< The finest chunk under the eye. Drawing counts from its corner, so floats are enough.
    std::vector<Instance> instances_;
    std::vector<Run> runs_;

    Kernel paint_sky_;
    SharedTexture sky_;
    bool has_dated_sky_ = true;

    GlBuffer indices_;
    GlBuffer instance_buffer_;
    VertexArray vertex_array_;
    Shader plain_shader_;
    Shader inspecting_shader_;
    Shader sky_shader_;
    VertexArray no_attributes_;
};

} // namespace kernelarium::terrain
