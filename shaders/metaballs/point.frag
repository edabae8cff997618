// A point as a bead, lit from above.

#include "common/finish.glsl"

flat in vec3 tint;
out vec4 color;

void main() {
    const vec2 spot = gl_PointCoord * 2.0 - 1.0;
    if (dot(spot, spot) > 1.0) {
        discard;
    }
    color = vec4(finish(tint * (1.1 - 0.5 * spot.y - 0.5 * dot(spot, spot))), 1.0);
}
