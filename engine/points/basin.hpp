#pragma once

#include "engine/points/renderer.hpp"

namespace kernelarium::points {

/// The tiled floor and far walls of a box. See shaders/particles/basin.glsl.
class Basin {
public:
    Basin(const Box& box, bool holds_water)
        : box_(box), shader_("particles/basin.vert", "particles/basin.frag",
                             studio_prelude() + define("WATER", holds_water ? 1 : 0)) {}

    /// Sets the uniforms of basin.glsl in a shader that is in use. The floor's light is the texture in unit 0, which
    /// covers `frame`: the least x and z, and 1 / the sides.
    const Shader& describe_to(const Shader& shader, const Viewpoint& view, glm::vec4 frame) const {
        return view.floor.describe_to(shader, view.camera)
            .set("view_projection", view.camera.view_projection())
            .set("low", glm::vec3(box_.low))
            .set("high", glm::vec3(box_.high))
            .set("shadow_frame", frame);
    }

    void draw(const Viewpoint& view, glm::vec4 frame) const {
        describe_to(shader_.use(), view, frame);
        no_attributes_.bind();
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 3);
    }

private:
    Box box_;
    Shader shader_;
    VertexArray no_attributes_;
};

} // namespace kernelarium::points
