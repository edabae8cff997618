#pragma once

#include "engine/gpu/graphics/render_target.hpp"
#include "engine/rendering/shader.hpp"

#include <vector>

namespace kernelarium {

/// What a simulation draws, and so what must happen to it on the way to the screen.
struct Look {
    enum class Kind {
        solid,   ///< Light, through finish() in common/finish.glsl, with a depth buffer and smoothed edges.
        glowing, ///< The same with neither: for pictures that have no hard edges.
        flat,    ///< Screen colours, drawn straight into the output.
    };

    Kind kind = Kind::solid;
    float bloom = 0.04f; ///< The share of the light that is spread around.
};

/// Where a frame ends up. Framebuffer 0 is the window.
struct Output {
    GLuint framebuffer = 0;
    glm::ivec2 size{1, 1};
};

/// Takes a simulation's drawing to the output.
/// A GPU draws linear light with 4x multisampling, then adds bloom and maps the tones.
/// A software renderer cannot afford all that: its shaders map their own tones, and then a solid look has its edges
/// smoothed and a glowing one gets bloom.
class Compositor {
public:
    explicit Compositor(bool software_renderer) : software_renderer_(software_renderer) {}

    /// Binds the target and sets GL's state: no blending or culling, and a cleared depth test if the look is solid.
    /// Colour is not cleared, because every scene covers every pixel.
    void begin(const Look& look, const Output& output);
    /// Leaves the output bound.
    void end(const Look& look, const Output& output);

private:
    const RenderTarget& resolve(const Look& look);
    const RenderTarget& spread_light(const RenderTarget& scene);

    bool software_renderer_;
    RenderTarget scene_;
    RenderTarget resolved_;
    std::vector<RenderTarget> bloom_levels_;
    ScreenPass gather_{software_renderer_ ? "post/gather_glow.frag" : "post/bloom_shrink.frag"};
    ScreenPass shrink_{"post/bloom_shrink.frag"};
    ScreenPass grow_{"post/bloom_grow.frag"};
    ScreenPass add_bloom_{software_renderer_ ? "post/add_glow.frag" : "post/tone_map.frag"};
    ScreenPass smooth_edges_{"post/smooth_edges.frag"};
};

} // namespace kernelarium
