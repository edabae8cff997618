// What lines a box. With WATER, the floor's light is the map that kernels/particles/ripples.cl makes, and
// otherwise a shadow.

#include "common/studio.glsl"
#include "metaballs/shadow.glsl"

uniform vec3 low;
uniform vec3 high;

const float TILES_HIGH = 14.0;
const float GROUT = 0.04; // Half its width, in tiles.

// The lamp's light on a wall or the floor. Corners are dark, and the walls fade towards their tops.
float basin_light(vec3 place, vec3 inward) {
    const vec3 gaps = min(place - low, high - place + vec3(0.0, 1e6, 0.0)) / high.y + abs(inward);
    const vec3 open = 1.0 - 0.45 / (1.0 + 10.0 * gaps);
    const float fade = 1.0 - 0.55 * place.y / high.y;
    return open.x * open.y * open.z * (0.35 + max(dot(inward, KEY_LAMP), 0.0)) * fade * fade;
}

#if WATER

vec3 mosaic_at(vec3 place, vec3 inward) {
    const vec3 across = 1.0 - abs(inward);
    const vec3 tiles = (place - low) * round((high - low) * (TILES_HIGH / high.y)) / (high - low) * across;
    const vec2 grid = across.y == 0.0 ? tiles.xz : vec2(tiles.x + tiles.z, tiles.y);
    const vec2 pixel = fwidth(grid) + 1e-4;
    const vec2 lines =
        clamp((abs(fract(grid) - 0.5) - (0.5 - GROUT)) / pixel + 0.5, 0.0, 1.0) * min(2.5 * GROUT / pixel, 1.0);
    const vec2 tile = floor(grid);
    const float variation = fract(dot(tile, vec2(0.37, 0.61)) * (tile.x * 0.13 + tile.y * 0.29 + 1.0));
    return mix(vec3(0.7, 0.92, 1.08), vec3(0.92, 1.1, 1.2), variation) * (1.0 - 0.5 * max(lines.x, lines.y));
}

vec3 lining_at(vec3 place, vec3 inward) {
    const vec4 map = floor_map_at(place.xz);
    const float depth = max(map.g - place.y / high.y, 0.0);
    const float wetness = min(25.0 * depth, 1.0);
    const float caustic = mix(1.0, 0.25 + 3.4 * map.r * map.r, wetness * (0.35 + 0.65 * inward.y));
    // Dry walls are dark, to show off the spray.
    const vec3 dye =
        mix(vec3(0.1, 0.19, 0.36), vec3(1.0), max(wetness, inward.y)) / (1.0 + depth * vec3(5.0, 1.1, 0.5));
    return mosaic_at(place, inward) * dye * (basin_light(place, inward) * caustic);
}

#else

vec3 lining_at(vec3 place, vec3 inward) {
    const float kept = unshaded_at(place.xz - KEY_LAMP.xz * (place.y / KEY_LAMP.y));
    return vec3(0.2, 0.27, 0.5) * basin_light(place, inward) * kept;
}

#endif
