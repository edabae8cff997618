// Sprites and spheres: GL draws points straight from the vertex buffers that the kernels move the particles in.

#include "engine/points/pile.hpp"
#include "engine/points/sphere_culler.hpp"

#include <numbers>

namespace kernelarium::points {

namespace {

/// Keeps every draw too short for a desktop's watchdog. Only a point that is far nearer than the camera's target meets
/// the cap on its size, and that cap says how many may go into one draw.
struct PointBatches {
    PointBatches(const Viewpoint& view, float radius) {
        constexpr float pixels_in_draw = 1 << 29;
        const glm::vec2 picture(view.camera.size);
        largest_pixels = std::max(16 * radius * view.camera.focal_pixels() / view.target_distance, 128.0f);
        size = static_cast<int>(pixels_in_draw /
                                std::clamp(picture.x * picture.y, 128.0f * 128, largest_pixels * largest_pixels));
    }

    void draw(int count, const std::function<void(int first, int count)>& draw_some) const {
        for (int first = 0; first < count; first += size) {
            draw_some(first, std::min(size, count - first));
            glFlush();
        }
    }

    float largest_pixels;
    int size;
};

class PointRenderer : public Renderer {
public:
    PointRenderer(GpuContext& gpu, const Parameters& params, std::string_view fragment_file)
        : positions_(gpu.interop, params.integer("count")), colors_(gpu.interop, params.integer("count")),
          shader_("particles/point.vert", fragment_file, studio_prelude()) {}

    State acquire(AcquireScope& scope) override {
        const auto [positions, colors] = scope.acquire(positions_, colors_);
        return {.positions = positions, .colors = colors};
    }

protected:
    const Shader& use_shader(const Camera& camera, float smallest_pixels, float largest_pixels) const {
        return shader_.use()
            .set("view", camera.view)
            .set("projection", camera.projection)
            .set("focal_pixels", camera.focal_pixels())
            .set("smallest_pixels", smallest_pixels)
            .set("largest_pixels", largest_pixels);
    }

    VertexArray& layout() {
        return layout_.attribute(0, positions_.gl(), {.components = 4, .stride = sizeof(glm::vec4)})
            .attribute(1, colors_.gl(), {.components = 4, .type = GL_UNSIGNED_BYTE, .stride = sizeof(uint32_t)});
    }

    void draw_backdrop(const Viewpoint& view) const { backdrop_.draw(view.camera, view.floor); }

private:
    SharedBuffer<glm::vec4> positions_;
    SharedBuffer<uint32_t> colors_;
    Shader shader_;
    VertexArray layout_;
    Backdrop backdrop_;
};

class SpriteRenderer final : public PointRenderer {
public:
    explicit SpriteRenderer(GpuContext& gpu, const Parameters& params)
        : PointRenderer(gpu, params, "particles/sprite.frag"), params_(params), is_software_(gpu.gl.is_software) {}

    void draw(const Viewpoint& view) override {
        draw_backdrop(view);
        glEnable(GL_BLEND);
        // A software renderer blends screen colours, which must near white gently, as a tone curve would.
        glBlendFunc(is_software_ ? GL_ONE_MINUS_DST_COLOR : GL_ONE, GL_ONE);
        const float area = std::numbers::pi_v<float> * params_.real("radius") * params_.real("radius");
        const PointBatches batches(view, params_.real("radius"));
        use_shader(view.camera, 4, batches.largest_pixels).set("exposure", light_per_particle(params_) / area);
        layout().bind();
        batches.draw(params_.integer("count"), [](int first, int count) { glDrawArrays(GL_POINTS, first, count); });
    }

    Look look() const override { return {Look::Kind::glowing, 0.16f}; }

private:
    const Parameters& params_;
    bool is_software_;
};

class SphereRenderer final : public PointRenderer {
public:
    SphereRenderer(GpuContext& gpu, const Parameters& params, const Staging& staging)
        : PointRenderer(gpu, params, "particles/sphere.frag"), params_(params), radius_(staging.particle_radius),
          cull_(gpu.device), seen_(gpu.interop, params_.integer("count")),
          light_(gpu.interop, params_.integer("count")) {
        if (staging.box) {
            pile_.emplace(gpu.interop, *staging.box, radius_, params_.tier());
        }
    }

    void prepare(AcquireScope& scope, const State& state, const Viewpoint& view) override {
        const auto [seen, light] = scope.acquire(seen_, light_);
        seen_count_ =
            cull_(state.positions, view.camera, radius() * view.camera.focal_pixels() / view.target_distance, seen);
        scope.wrote_only(seen_, 0, seen_count_);
        if (pile_) {
            pile_->shade(scope, state.positions, seen, seen_count_, light);
        }
    }

    void draw(const Viewpoint& view) override {
        const PointBatches batches(view, radius());
        use_shader(view.camera, 1, batches.largest_pixels).set("is_in_pile", pile_ ? 1 : 0);
        layout()
            .attribute(2, light_.gl(), {.components = 4, .type = GL_UNSIGNED_BYTE, .stride = sizeof(Rgba)})
            .indices(seen_.gl())
            .bind();
        glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
        batches.draw(static_cast<int>(seen_count_), [](int first, int count) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in its buffer as a pointer.
            glDrawElements(GL_POINTS, count, GL_UNSIGNED_INT, reinterpret_cast<void*>(first * sizeof(uint32_t)));
        });
        glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
        if (pile_) {
            pile_->draw_basin(view);
        }
        draw_backdrop(view);
    }

    Look look() const override { return {}; }

private:
    float radius() const { return pile_ ? radius_ : params_.real("radius"); }

    const Parameters& params_;
    float radius_;
    SphereCuller cull_;
    SharedBuffer<uint32_t> seen_;
    uint32_t seen_count_ = 0;
    SharedBuffer<Rgba> light_;
    std::optional<Pile> pile_;
};

} // namespace

std::unique_ptr<Renderer> make_sprite_renderer(GpuContext& gpu, const Parameters& params) {
    return std::make_unique<SpriteRenderer>(gpu, params);
}

std::unique_ptr<Renderer> make_sphere_renderer(GpuContext& gpu, const Parameters& params, const Staging& staging) {
    return std::make_unique<SphereRenderer>(gpu, params, staging);
}

} // namespace kernelarium::points
