// A dome of triangles at the far plane. Its lowest ring reaches down to where the ground is sure to cover it.

#include "terrain/sky.glsl"

uniform mat4 view_projection;
uniform float lowest_elevation;

out vec2 uv;

const float QUARTER_TURN = 1.5707963;

// Each instance is a strip around the dome.
void main() {
    const int ring = gl_InstanceID + gl_VertexID % 2 - 1;
    const float azimuth = gl_VertexID / 2 % DOME_SECTORS * (4.0 * QUARTER_TURN / DOME_SECTORS);
    const float elevation = ring < 0 ? lowest_elevation : ring * (QUARTER_TURN / DOME_RINGS);
    const vec3 direction = vec3(cos(azimuth) * cos(elevation), sin(elevation), sin(azimuth) * cos(elevation));
    uv = sky_uv(direction);
    gl_Position = view_projection * vec4(direction, 1.0);
    gl_Position.z = 0.0;
}
