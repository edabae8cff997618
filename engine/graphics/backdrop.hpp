#pragma once

#include "engine/graphics/camera.hpp"
#include "engine/graphics/shader.hpp"

namespace kernelarium {

/// The studio floor under a scene.
struct Floor {
    glm::vec3 centre{0};
    float radius = 1; ///< Of the pool of light.
    glm::vec3 light{0.09f, 0.1f, 0.13f};

    /// Sets the uniforms of common/backdrop.glsl in a shader that is in use.
    void describe_to(const Shader& shader, const Camera& camera) const {
        shader.set("screen_to_direction", camera.screen_to_direction())
            .set("eye_over_floor", (camera.eye - centre) / radius)
            .set("focal_pixels", camera.focal_pixels())
            .set("floor_light", light);
    }
};

/// Fills whatever a scene's solid objects have left uncovered, so draw it after them.
class Backdrop {
public:
    /// Another fragment shader can add to it; common/backdrop.vert lists what that is given.
    explicit Backdrop(std::string_view fragment_file = "common/backdrop.frag");

    void draw(const Camera& camera, const Floor& floor) const;

private:
    Shader shader_;
    VertexArray no_attributes_;
};

} // namespace kernelarium
