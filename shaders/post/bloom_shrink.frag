// Halves a picture. Five filtered taps cover 4x4 texels, so small bright things do not flicker as they move.

layout(binding = 0) uniform sampler2D source;

in vec2 uv;
out vec4 color;

void main() {
    const vec2 texel = 1.0 / textureSize(source, 0);
    const vec2 across = vec2(texel.x, -texel.y);
    color = (4.0 * texture(source, uv) + texture(source, uv + texel) + texture(source, uv - texel) +
             texture(source, uv + across) + texture(source, uv - across)) /
            8.0;
}
