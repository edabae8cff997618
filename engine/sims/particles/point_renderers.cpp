// Sprites and spheres: GL draws points straight from the vertex buffers that the kernels move the particles in.

#include "engine/sims/particles/renderer.hpp"

#include <numbers>

namespace kernelarium::particles {

namespace {

class PointRenderer : public Renderer {
public:
    PointRenderer(const Setup& setup, std::string_view fragment_file)
        : positions_(setup.machine.interop, setup.params.integer("count")),
          colors_(setup.machine.interop, setup.params.integer("count")),
          shader_("particles/point.vert", fragment_file) {}

    State acquire(AcquireScope& scope) override {
        const auto [positions, colors] = scope.acquire(positions_, colors_);
        return {.positions = positions, .colors = colors};
    }

protected:
    const Shader& use_shader(const Camera& camera, float smallest_pixels) const {
        return shader_.use()
            .set("view", camera.view)
            .set("projection", camera.projection)
            .set("focal_pixels", camera.focal_pixels())
            .set("smallest_pixels", smallest_pixels);
    }

    void draw_points() {
        layout_.attribute(0, positions_.gl(), {.components = 4, .stride = sizeof(glm::vec4)})
            .attribute(1, colors_.gl(), {.components = 4, .type = GL_UNSIGNED_BYTE, .stride = sizeof(uint32_t)})
            .bind();
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(positions_.size()));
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
    explicit SpriteRenderer(const Setup& setup)
        : PointRenderer(setup, "particles/sprite.frag"), params_(setup.params),
          is_software_(setup.machine.gl.is_software) {}

    void draw(const Viewpoint& view) override {
        draw_backdrop(view);
        glEnable(GL_BLEND);
        // A software renderer blends screen colours, which must near white gently, as a tone curve would.
        glBlendFunc(is_software_ ? GL_ONE_MINUS_DST_COLOR : GL_ONE, GL_ONE);
        const float area = std::numbers::pi_v<float> * params_.real("radius") * params_.real("radius");
        use_shader(view.camera, 4).set("exposure", light_per_particle(params_) / area);
        draw_points();
    }

    Look look() const override { return {Look::Kind::glowing, 0.16f}; }

private:
    const Parameters& params_;
    bool is_software_;
};

class SphereRenderer final : public PointRenderer {
public:
    explicit SphereRenderer(const Setup& setup) : PointRenderer(setup, "particles/sphere.frag") {}

    void draw(const Viewpoint& view) override {
        use_shader(view.camera, 1);
        draw_points();
        draw_backdrop(view);
    }

    Look look() const override { return {}; }
};

} // namespace

std::unique_ptr<Renderer> make_sprite_renderer(const Setup& setup) {
    return std::make_unique<SpriteRenderer>(setup);
}

std::unique_ptr<Renderer> make_sphere_renderer(const Setup& setup) {
    return std::make_unique<SphereRenderer>(setup);
}

} // namespace kernelarium::particles
