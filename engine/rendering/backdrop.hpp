#pragma once

#include "engine/rendering/camera.hpp"
#include "engine/rendering/shader.hpp"

namespace kernelarium {

/// Towards the lamp that casts the shadows.
constexpr glm::vec3 key_lamp{-4.0f / 9, 7.0f / 9, 4.0f / 9};

/// What a shader that includes common/studio.glsl needs before it.
std::string studio_prelude();

/// The studio floor under a scene, and the walls that it fades into.
struct Floor {
    glm::vec3 centre{0};
    float radius = 1; ///< Of the pool of light.
    glm::vec3 light{0.09f, 0.1f, 0.13f};
    glm::vec3 wall_light{0.008f, 0.01f, 0.022f};

    /// Sets the uniforms of common/studio.glsl in a shader that is in use.
    const Shader& describe_to(const Shader& shader, const Camera& camera) const;
};

/// Fills whatever a scene's solid objects have left uncovered, so draw it after them.
class Backdrop {
public:
    /// Another fragment shader can add to it; common/backdrop.vert lists what that is given.
    explicit Backdrop(std::string_view fragment_file = "common/backdrop.frag", const std::string& prelude = "");

    /// For setting such a shader's own uniforms.
    const Shader& use() const { return shader_.use(); }
    void draw(const Camera& camera, const Floor& floor) const;

private:
    Shader shader_;
    VertexArray no_attributes_;
};

} // namespace kernelarium
