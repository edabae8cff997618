// A lit ball drawn on a point, with the depth of its surface, so that balls cut into each other as solids do.

#include "common/finish.glsl"
#include "common/studio.glsl"

uniform mat4 view;
uniform mat4 projection;

flat in vec3 centre;
flat in float radius;
flat in vec4 tint;
out vec4 color;
layout(depth_less) out float gl_FragDepth;

void main() {
    const vec2 offset = vec2(2.0, -2.0) * (gl_PointCoord - 0.5);
    const float facing_squared = 1.0 - dot(offset, offset);
    if (facing_squared < 0.0) {
        discard;
    }
    const vec3 normal = vec3(offset, sqrt(facing_squared));
    gl_FragDepth = min(projection[3][2] / -(centre.z + radius * normal.z), gl_FragCoord.z);

    const vec3 lamp = mat3(view) * KEY_LAMP;
    const float diffuse = max(dot(normal, lamp), 0.0);
    const float sky = 0.5 + 0.5 * dot(normal, view[1].xyz);
    float gloss = max(dot(normal, normalize(lamp + vec3(0.0, 0.0, 1.0))) * 8.0 - 7.0, 0.0);
    gloss *= gloss;
    const vec3 lit = vec3(1.5, 1.38, 1.2) * diffuse + vec3(0.22, 0.28, 0.42) * sky * normal.z;
    color = vec4(finish(tint.rgb * lit + 0.9 * gloss * gloss), 1.0);
}
