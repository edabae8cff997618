// Paints the sky into a square texture: the zenith in the middle and the horizon on a circle (a stereographic map).
// Clouds are fractal noise on a plane overhead, lit by how much more cloud lies towards the sun.

#include "common/noise.cl"
#include "terrain/daylight.cl"

#define ZENITH ((float3)(0.05f, 0.18f, 0.52f))
#define HORIZON ((float3)(0.56f, 0.76f, 1.04f))
#define CLOUD_OCTAVES 7

kernel void paint_sky(Params params, Daylight daylight, uint seed, int side, global uint* texels) {
    const int first = get_global_id(0) * LANES;
    if (first >= side * side) {
        return;
    }
    const Ints column = first % side + LANE_INDICES;
    const Floats u = (to_floats(column) + 0.5f) * (2.0f / side) - 1.0f;
    const Floats v = (first / side + 0.5f) * (2.0f / side) - 1.0f;
    const Floats scale = 2.0f / (1.0f + u * u + v * v);
    const Floats x = u * scale;
    const Floats z = v * scale;
    const Floats y = max(scale - 1.0f, (Floats)0.0f);

    const float4 sun = daylight.to_sun;
    const float day = 0.45f + 0.55f * min(3.0f * sun.y, 1.0f);
    const Floats from_sun = max(1.0f - (x * sun.x + y * sun.y + z * sun.z), (Floats)0.0f);
    const Floats thickness = 1.0f / (1.0f + y * (5.0f + 14.0f * y));
    const Floats glow = 0.1f / (1.0f + 40.0f * from_sun) + thickness * (1.15f - day) * 0.9f / (1.0f + 3.0f * from_sun);
    Colors light = blend_colors(uniform_color(ZENITH * day), uniform_color(HORIZON * day), thickness);
    light = add_color(light, daylight.sunlight.xyz, glow + 2.0f * ramp(1.4e-4f, 0.4e-4f, from_sun));

    const Floats reach = 1.1f / (y + 0.09f);
    const Floats here = fractal_noise(x * reach, z * reach, seed, CLOUD_OCTAVES, 0.55f);
    const Floats sunward = fractal_noise(x * reach + 0.1f * sun.x, z * reach + 0.1f * sun.z, seed, 4, 0.55f);
    const Floats density = here + 0.6f * params.clouds - 0.25f;
    const Floats lit = limited(0.75f + 4.0f * (here - sunward) - 2.2f * density, 0.1f, 1.0f);
    const Colors cloud = add_color(uniform_color(HORIZON * 0.62f * day), daylight.sunlight.xyz, 0.42f * lit + glow);
    const float presence = min(10.0f * params.clouds, 0.95f);
    light = blend_colors(light, cloud, presence * ramp(0.0f, 0.17f, density) * ramp(0.015f, 0.16f, y));

    const Floats dither = 0.5f + 0.49f * first_random(lattice_hash(column, first / side, seed));
    store_lanes(pack_light(light, 1.0f, dither), texels + first);
}
