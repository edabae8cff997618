// A lit ball drawn on a point, with the depth of its surface, so that balls cut into each other as solids do.

#include "common/bead.glsl"
#include "common/finish.glsl"

uniform mat4 view;
uniform mat4 projection;

flat in vec3 centre;
flat in float radius;
flat in vec4 tint;
flat in vec4 light;
out vec4 color;
layout(depth_less) out float gl_FragDepth;

void main() {
    const Bead bead = bead_here();
    const vec3 normal = bead.normal;
    gl_FragDepth = min(projection[3][2] / -(centre.z + radius * normal.z), gl_FragCoord.z);

    // The side that faces into the pile lies in the gaps between its neighbours.
    const float open = clamp(1.0 + 1.5 * (dot(normal, light.xyz) - length(light.xyz)), 0.06, 1.0);
    const vec3 lamp = mat3(view) * KEY_LAMP;
    const float direct = max(dot(normal, lamp), 0.0) * light.w * (0.35 + 0.65 * open);
    const float sky = (0.6 + 0.4 * dot(normal, view[1].xyz)) * open * (0.4 + 0.6 * normal.z);
    const vec3 lit = vec3(1.6, 1.48, 1.3) * direct + vec3(0.36, 0.42, 0.55) * sky;
    color = vec4(finish(tint.rgb * lit + gloss_on(bead, lamp) * (0.15 + 0.85 * light.w)), bead.cover);
}
