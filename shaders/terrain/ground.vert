// Places a chunk's vertex and morphs it towards the coarser level.
// Every step that leads to the position gives the same bits in each chunk that has the vertex, so no crack can open.

#include "terrain/sky.glsl"

layout(location = 0) in vec2 heights; // These three hold the vertex's own value and then the coarser level's.
layout(location = 1) in vec4 normals;
layout(location = 2) in vec4 tangents;
layout(location = 3) in vec4 placement; // The corner and one quad's width, in the finest quads; the level.
layout(location = 4) in vec4 layers;    // The tile, its parent's (or -1), and where it lies in that.

uniform mat4 view_projection;
uniform vec3 eye; // From the point that placements count from.
uniform float finest_quad;
uniform float altitude;
uniform vec2 morph_range; // In chunk widths.
uniform float view_distance;
uniform float haze_per_metre;
uniform float haze_height;

out vec2 tile_uv;
flat out vec4 tiles_used; // The layers, and the parent's coordinates less half of the tile's.
out vec4 haze;            // Its light, and how much of the ground it hides.
out vec2 shares;          // The morph, and how much water mirrors.
#if INSPECTING || !SOFTWARE_RENDERER
out vec3 from_eye;
#endif
#if INSPECTING
out vec3 normal;
out vec3 tangent;
flat out float level;
#endif

const vec3 THIN_HAZE_TINT = vec3(0.42, 0.6, 0.88); // Air scatters blue first.

// The air thins as 1 / (1 + height)², whose mean between two heights is one over the product of such terms.
float haze_share(vec3 position, float range) {
    const float density = 1.0 / ((1.0 + eye.y / haze_height) * (1.0 + (eye.y + position.y) / haze_height));
    const float edge = smoothstep(0.7, 1.0, length(position.xz) / view_distance);
    return 1.0 - exp2(-range * density * haze_per_metre) * (1.0 - edge);
}

void main() {
    const uint index = uint(gl_VertexID) % ((QUADS + 1) * (QUADS + 1));
    const uvec2 corner = uvec2(index % (QUADS + 1), index / (QUADS + 1));
    precise const vec2 unmorphed = (placement.xy + vec2(corner) * placement.z) * finest_quad - eye.xz;
    precise const float widths = sqrt(unmorphed.x * unmorphed.x + unmorphed.y * unmorphed.y + altitude * altitude) /
                                 (placement.z * finest_quad * QUADS);
    precise const float morph =
        layers.y < 0.0 ? 0.0 : clamp((widths - morph_range.x) / (morph_range.y - morph_range.x), 0.0, 1.0);
    precise const vec2 cell = vec2(corner) - vec2(corner & 1u) * morph;
    precise const vec2 ground = (placement.xy + cell * placement.z) * finest_quad - eye.xz;
    precise const float height = (morph == 1.0 ? heights.y : heights.x + (heights.y - heights.x) * morph) - eye.y;
    const vec3 position = vec3(ground.x, height, ground.y);
    gl_Position = view_projection * vec4(position, 1.0);

    tile_uv = (cell * (float(TEXELS) / QUADS) + 0.5) / (TEXELS + 1); // From the first texel's centre to the last's.
    tiles_used = vec4(layers.xy, (layers.zw * TEXELS + 0.25) / (TEXELS + 1));
    const float range = length(position);
    const float hidden = haze_share(position, range);
    const vec3 horizon = sky_light(sky_uv(vec3(ground.x, 0.0, ground.y)));
    haze = vec4(horizon * mix(THIN_HAZE_TINT, vec3(1.0), hidden * hidden), hidden);
    const float grazing = 1.0 - abs(height) / range;
    shares = vec2(morph, 0.04 + 0.7 * grazing * grazing * grazing * grazing);
#if INSPECTING || !SOFTWARE_RENDERER
    from_eye = position;
#endif
#if INSPECTING
    const vec2 tilt = mix(normals.xy, normals.zw, morph);
    normal = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);
    tangent = vec3(mix(tangents.xy, tangents.zw, morph), 0.0);
    level = placement.w;
#endif
}
