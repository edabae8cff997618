// A factor for what is already drawn. A software renderer's picture holds the square roots of light.

layout(binding = 0) uniform sampler2D shadow;
layout(early_fragment_tests) in;

in vec2 uv;
out vec4 color;

void main() {
    const float kept = textureLod(shadow, uv, 0.0).r;
    color = vec4(vec3(SOFTWARE_RENDERER != 0 ? sqrt(kept) : kept), 1.0);
}
