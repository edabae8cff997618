// Doubles a picture with a tent filter, to be blended over the next larger level.

layout(binding = 0) uniform sampler2D source;

in vec2 uv;
out vec4 color;

const float WEIGHT_OF_WIDER_LEVELS = 0.65;

void main() {
    const vec2 reach = 0.75 / textureSize(source, 0);
    const vec2 across = vec2(reach.x, -reach.y);
    const vec4 sum = texture(source, uv + reach) + texture(source, uv - reach) + texture(source, uv + across) +
                     texture(source, uv - across);
    color = vec4(sum.rgb / 4.0, WEIGHT_OF_WIDER_LEVELS);
}
