// The surface as triangles, in one of the materials of shaders/metaballs/materials.glsl.

#include "engine/sims/metaballs/display.hpp"

#include <fmt/core.h>

namespace kernelarium::metaballs {

namespace {

constexpr float glass_index = 1.45f;
// Kernels take over from a software renderer at the first, and hand back at the second.
constexpr uint32_t dense_triangles = 70'000;
constexpr uint32_t sparse_triangles = 50'000;

class MeshDisplay final : public Display {
public:
    MeshDisplay(const SimulationContext& context, SampleType type)
        : gpu_(context.gpu), params_(context.params), surface_(gpu_.interop, type, params_.tier()) {}

    void prepare(AcquireScope& scope, Source& source, const Camera& camera, bool changed) override {
        if (changed) {
            surface_.update(scope, source.grid(), params_.precise("iso"), source.stage(), source.paint());
            placement_ = source.stage().placement;
            is_painted_ = static_cast<bool>(source.paint());
        }
        const bool shows_triangles = params_.text("view") == "flat" || params_.text("view") == "wireframe";
        is_dense_ = gpu_.gl.is_software && !shows_triangles &&
                    surface_.size().triangles > (is_dense_ ? sparse_triangles : dense_triangles);
        if (is_dense_) {
            rasterise(scope, camera, changed);
        } else if (material() == "CHROME" || material() == "GLASS") {
            surface_.follow_rays(scope, camera.eye, material() == "GLASS" ? glass_index : SecondHits::mirror);
        }
    }

    void draw(const Camera& camera, const Floor& floor) override {
        if (is_dense_) {
            draw_rasterised(camera, floor);
        } else {
            draw_triangles(camera, floor);
        }
        draw_backdrop(camera, floor);
    }

    std::optional<MeshSize> mesh_size() const override { return surface_.size(); }

private:
    std::string_view material() const {
        constexpr std::array materials{"CHROME", "GLASS", "WAX"};
        const std::string& view = params_.text("view");
        return view == "wireframe" ? "INK"
               : view == "normals" ? "NORMALS"
                                   : materials.at(params_.choice_index("material"));
    }

    void rasterise(AcquireScope& scope, const Camera& camera, bool changed) {
        if (!changed && camera.view == rasterised_view_ && camera.size == pictures_.back().size()) {
            return;
        }
        if (!rasteriser_) {
            rasteriser_.emplace(gpu_.device);
        }
        for (SharedTexture& picture : pictures_) {
            picture.resize(gpu_.interop, camera.size);
        }
        const auto [normals, light, colors] = scope.acquire_to_overwrite(pictures_[0], pictures_[1], pictures_[2]);
        surface_.rasterise(scope, *rasteriser_, camera, {normals, light, colors});
        rasterised_view_ = camera.view;
    }

    const Shader& use_shader(std::string_view material, const Camera& camera, const Floor& floor) {
        const std::string prelude =
            studio_prelude() + define(material, 1) + define("MIRRORS", material == "CHROME") +
            define("REFRACTS", material == "GLASS") + define("FLAT", params_.text("view") == "flat") +
            (is_dense_ ? define("HAS_COLORS", is_painted_) : "") + fmt::format("#define GLASS_INDEX {}\n", glass_index);
        const char* vertex_file = is_dense_ ? "common/screen.vert" : "metaballs/surface.vert";
        const char* fragment_file = is_dense_ ? "metaballs/rasterised.frag" : "metaballs/surface.frag";
        const Shader& shader = shaders_.try_emplace(prelude, vertex_file, fragment_file, prelude).first->second.use();
        shader.set("color", params_.linear_color("color")).set("glow", params_.real("glow"));
        return surface_.describe_shadow_to(floor.describe_to(shader, camera));
    }

    void draw_triangles(const Camera& camera, const Floor& floor) {
        if (material() == "INK") { // The faces are drawn a little behind the lines, to hide the far side.
            glEnable(GL_POLYGON_OFFSET_FILL);
            glPolygonOffset(-1.5f, -2);
            surface_.draw(use_shader("PAPER", camera, floor), camera);
            glDisable(GL_POLYGON_OFFSET_FILL);
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        }
        surface_.draw(use_shader(material(), camera, floor), camera);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }

    void draw_rasterised(const Camera& camera, const Floor& floor) {
        for (GLuint picture = 0; picture < pictures_.size(); ++picture) {
            pictures_[picture].bind(picture + 1);
        }
        mark_covered_.draw();
        use_shader(material(), camera, floor)
            .set("screen_to_direction", camera.screen_to_direction())
            .set("placement", placement_);
        glDepthFunc(GL_LESS);
        glDepthMask(GL_FALSE);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDepthMask(GL_TRUE);
        glDepthFunc(GL_GEQUAL);
    }

    void draw_backdrop(const Camera& camera, const Floor& floor) const {
        const float shadow_strength = (material() == "GLASS" ? 0.6f : 1) / (1 + params_.real("glow"));
        surface_.describe_shadow_to(backdrop_.use()).set("shadow_strength", shadow_strength);
        backdrop_.draw(camera, floor);
    }

    GpuContext& gpu_;
    const Parameters& params_;
    Surface surface_;
    glm::mat4 placement_{1};
    bool is_painted_ = false;
    std::map<std::string, Shader> shaders_; ///< By prelude; each is built when first drawn with.
    Backdrop backdrop_{"metaballs/floor.frag"};

    bool is_dense_ = false;
    std::optional<Rasteriser> rasteriser_;
    std::array<SharedTexture, 3> pictures_;
    glm::mat4 rasterised_view_{0};
    ScreenPass mark_covered_{"metaballs/covered.frag"};
};

} // namespace

std::unique_ptr<Display> make_mesh_display(const SimulationContext& context, SampleType type) {
    return std::make_unique<MeshDisplay>(context, type);
}

} // namespace kernelarium::metaballs
