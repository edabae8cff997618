// A tinted rectangle with an outline, for the selection and the pointer. A stamp shows its cells inside.

layout(binding = 0) uniform sampler2D stamp;

uniform float height;   // Of the picture, in pixels.
uniform vec4 rectangle; // Its left, top, right and bottom edges, in pixels.
uniform vec4 stamp_map; // The scale and the offset from pixels to the stamp's texture, or zeros.
uniform vec3 tint;

out vec4 color;

void main() {
    const vec2 pixel = vec2(gl_FragCoord.x, height - gl_FragCoord.y);
    const vec2 beyond = max(rectangle.xy - pixel, pixel - rectangle.zw);
    const float gap = max(beyond.x, beyond.y);
    const float cell = stamp_map.x > 0 ? textureLod(stamp, pixel * stamp_map.xy + stamp_map.zw, 0).r : 0;
    color = vec4(tint, gap > 1.5 ? 0 : gap > 0 ? 0.9 : 0.12 + 0.7 * cell);
}
