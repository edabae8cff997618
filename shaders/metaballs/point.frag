// A point as a bead, lit from over the viewer's left shoulder.

#include "common/bead.glsl"
#include "common/finish.glsl"

flat in vec3 tint;
out vec4 color;

const vec3 LAMP = normalize(vec3(-0.5, 0.7, 0.6));

void main() {
    const Bead bead = bead_here();
    const float lit = 0.3 * bead.normal.z + 1.5 * max(dot(bead.normal, LAMP), 0.0);
    color = vec4(finish(tint * lit + 0.6 * gloss_on(bead, LAMP)), bead.cover);
}
