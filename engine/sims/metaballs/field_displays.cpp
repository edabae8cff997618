// The displays that show a field without making a surface of it.

#include "engine/gpu/compute/launch_splitter.hpp"
#include "engine/sims/metaballs/display.hpp"
#include "engine/sims/metaballs/field_viewer.hpp"

namespace kernelarium::metaballs {

namespace {

class PointDisplay final : public Display {
public:
    PointDisplay(const SimulationContext& context, SampleType type)
        : params_(context.params), viewer_(context.gpu.device, type),
          points_a_side_(context.params.tier() == Tier::cpu ? 26 : 32),
          points_(context.gpu.interop, product(glm::ivec3(points_a_side_))) {}

    void prepare(AcquireScope& scope, Source& source, const Camera& /*camera*/, bool changed) override {
        if (!changed) {
            return;
        }
        const Grid& grid = source.grid();
        const glm::dmat4 to_studio = source.stage().placement * grid.to_world;
        for (int axis = 0; axis < 3; ++axis) {
            const double side = glm::length(to_studio[axis]) * (grid.size[axis] - 1);
            lattice_[axis] = std::clamp(static_cast<int>(std::lround(side / spacing())), 1, points_a_side_);
        }
        viewer_.look_at(grid, source.stage(), params_.gradient("transfer"), source.range());
        viewer_.sample_points(lattice_, scope.acquire(points_));
    }

    void draw(const Camera& camera, const Floor& floor) override {
        shader_.use()
            .set("view_projection", camera.view_projection())
            .set("widest_pixels", 1.15f * spacing() * camera.focal_pixels());
        layout_.attribute(0, points_.gl(), {.components = 3, .stride = sizeof(glm::vec4)})
            .attribute(1, points_.gl(), {4, GL_UNSIGNED_BYTE, sizeof(glm::vec4), sizeof(glm::vec3)})
            .bind();
        glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(product(lattice_)));
        glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
        backdrop_.draw(camera, floor);
    }

private:
    float spacing() const { return 2.0f / points_a_side_; }

    const Parameters& params_;
    FieldViewer viewer_;
    int points_a_side_;
    glm::ivec3 lattice_{0};
    SharedBuffer<glm::vec4> points_;
    Shader shader_{"metaballs/point.vert", "metaballs/point.frag"};
    VertexArray layout_;
    Backdrop backdrop_;
};

/// A CPU cannot trace every pixel in a frame. While the view changes it traces one in sixteen, and once the view
/// rests, each frame adds another sixteenth. A small GPU takes quarters. Others trace all, in as many passes as keep
/// each launch short.
class RayDisplay final : public Display {
public:
    RayDisplay(const SimulationContext& context, SampleType type)
        : gpu_(context.gpu), params_(context.params), viewer_(gpu_.device, type) {}

    void prepare(AcquireScope& scope, Source& source, const Camera& camera, bool changed) override {
        const bool is_first = camera.size != picture_.size();
        picture_.resize(gpu_.interop, camera.size);
        if (changed) {
            viewer_.look_at(source.grid(), source.stage(), params_.gradient("transfer"), source.range());
        }
        if (changed || is_first || camera.view != traced_view_) {
            passes_done_ = 0;
            traced_view_ = camera.view;
            stride_ = stride_for(source.grid(), camera.size);
        }
        const int passes = stride_ * stride_;
        const int end = is_first || traces_all_at_once() ? passes : std::min(passes_done_ + 1, passes);
        for (; passes_done_ < end; ++passes_done_) {
            viewer_.march_rays(camera, params_.real("density"), pass(passes_done_), scope.acquire(picture_));
        }
    }

    void draw(const Camera& camera, const Floor& floor) override {
        picture_.bind(0);
        backdrop_.draw(camera, floor);
    }

    Look look() const override { return {Look::Kind::glowing, 0.08f}; }

private:
    bool traces_all_at_once() const { return params_.tier() >= Tier::medium; }

    int stride_for(const Grid& grid, glm::dvec2 size) const {
        const double steps_per_launch = 1e9 * launch_scale(gpu_.device.info());
        int stride = by_tier(params_.tier(), 4, 2, 1, 1);
        while (size.x * size.y * grid.box().longest_side() > steps_per_launch * stride * stride) {
            stride *= 2;
        }
        return stride;
    }

    /// The first pass paints whole squares, the next three their other quarters, and so on.
    FieldViewer::Pass pass(int number) const {
        FieldViewer::Pass pass{.stride = stride_, .brush = stride_};
        for (; number > 0; number /= 4) {
            pass.brush /= 2;
            pass.offset += glm::ivec2(number & 1, number >> 1 & 1) * pass.brush;
        }
        return pass;
    }

    GpuContext& gpu_;
    const Parameters& params_;
    FieldViewer viewer_;
    int stride_ = 1;
    int passes_done_ = 0;
    glm::mat4 traced_view_{0};
    SharedTexture picture_;
    Backdrop backdrop_{"metaballs/rays.frag"};
};

} // namespace

std::unique_ptr<Display> make_point_display(const SimulationContext& context, SampleType type) {
    return std::make_unique<PointDisplay>(context, type);
}

std::unique_ptr<Display> make_ray_display(const SimulationContext& context, SampleType type) {
    return std::make_unique<RayDisplay>(context, type);
}

} // namespace kernelarium::metaballs
