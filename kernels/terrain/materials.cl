// What the ground is made of, from its height, slope and curvature, with noise to roughen the borders.
// The textures on screen and the exported material map both come from here.

#include "terrain/daylight.cl"
#include "terrain/relief.cl"

#define SNOW_COLOR ((float3)(0.86f, 0.88f, 0.92f))
#define FOREST_TINT ((float3)(0.16f, 0.24f, 0.3f))
#define STRATA_BANDS 60.0f // In the height range.

INLINE Grid past_apron(Grid grid) {
    return (Grid){grid.x + APRON * grid.step, grid.z + APRON * grid.step, grid.step};
}

typedef struct {
    Floats height;
    Floats normal_x;
    Floats normal_y;
    Floats normal_z;
    Floats hollow; // From -1 on a crest to 1 in a ravine.
} Lie;

// `at` is in an array of heights that reaches APRON samples further on every side.
INLINE Lie lie_of_land(global const float* at, int pitch, float spacing) {
    const Floats height = load_lanes(at);
    const Floats slope_x = (load_lanes(at + 1) - load_lanes(at - 1)) * (0.5f / spacing);
    const Floats slope_z = (load_lanes(at + pitch) - load_lanes(at - pitch)) * (0.5f / spacing);
    const Floats up = 1.0f / sqrt(1.0f + slope_x * slope_x + slope_z * slope_z);
    const Floats around = load_lanes(at + APRON) + load_lanes(at - APRON) + load_lanes(at + APRON * pitch) +
                          load_lanes(at - APRON * pitch);
    return (Lie){height, -slope_x * up, up, -slope_z * up,
                 limited((around - 4.0f * height) * (0.5f / spacing), -1.0f, 1.0f)};
}

// Two kinds of noise, mostly within -0.5 to 0.5: patches hundreds of metres wide, and grain the size of trees.
typedef struct {
    Floats patches[ROWS];
    Floats grain[ROWS];
} Mottle;

INLINE void find_mottle(constant Spectrum* spectrum, Grid samples, Mottle* mottle) {
    FOR_EACH_ROW {
        mottle->patches[row] = mottle->grain[row] = 0.0f;
    }
#pragma nounroll
    for (int i = 0; i < MOTTLE_OCTAVES; ++i) {
        constant Octave* octave = &spectrum->mottle[i];
        const float cells_per_sample = octave->cells_per_metre.y * spacing_of(samples);
        const float amplitude = octave->amplitude / max(cells_per_sample, 1.0f); // Too fine to see, it averages out.
        const bool is_grain = i >= MOTTLE_OCTAVES / 2;
        Floats noise[ROWS];
        straight_noise(samples, octave, noise);
        FOR_EACH_ROW {
            mottle->patches[row] += (is_grain ? 0.0f : amplitude) * noise[row];
            mottle->grain[row] += (is_grain ? amplitude : 0.0f) * noise[row];
        }
    }
}

// The first four add up to 1. Forest is the share of the grass that trees stand on.
typedef struct {
    Floats sand;
    Floats grass;
    Floats rock;
    Floats snow;
    Floats forest;
} Materials;

// `steepest_up` is the cosine of rock_slope.
INLINE Materials materials(const Params* params, float steepest_up, Lie lie, Floats patches, Floats grain) {
    const Floats level = lie.height * (1.0f / params->vertical_scale);
    const Floats rough_level = level * (1.0f + 0.25f * patches + 0.06f * grain);
    const Floats flatness = lie.normal_y - steepest_up + 0.1f * lie.hollow + 0.08f * grain;

    // Snow holds on steeper ground the higher it is, lingers in ravines, and lies lower on north faces.
    const Floats cold = rough_level - params->snow_line + 0.07f * lie.hollow - 0.06f * lie.normal_z;
    const Floats snow = ramp(-0.012f, 0.012f, cold) * ramp(0.0f, 0.05f, flatness + 0.8f * cold + 0.02f);
    const Floats soil = ramp(-0.05f, 0.05f, flatness) * (1.0f - snow);
    const Floats sand = soil * ramp(0.004f, -0.004f, level + 0.004f * patches - params->sand_line);
    const Floats grass = (soil - sand) * ramp(0.16f, 0.04f, rough_level - params->tree_line - 0.2f * flatness + 0.02f);
    const Floats shelter = min(6.0f * (params->tree_line - rough_level), 2.5f * (0.985f - lie.normal_y));
    const Floats forest = ramp(-0.06f, 0.06f, min(shelter, (Floats)0.3f) + 0.6f * patches + 0.5f * grain - 0.05f);
    return (Materials){sand, grass, 1.0f - sand - grass - snow, snow, forest};
}

INLINE Colors albedo(const Params* params, Materials share, Lie lie, Floats patches, Floats grain) {
    const Floats layer = lie.height * (STRATA_BANDS / params->vertical_scale) + patches;
    const Floats band = params->strata * (perlin_noise(layer, 0.5f, 1) + perlin_noise(layer * 0.23f, 0.5f, 2));
    const Floats rock_shade = 1.0f + 0.5f * patches + 0.7f * grain + 0.9f * (lie.normal_y - 0.75f) -
                              0.4f * max(lie.hollow, (Floats)-0.1f) + band;
    const Floats meadow = share.grass * (1.0f - share.forest);

    Colors color = uniform_color(0);
    color = add_color(color, params->sand_color, share.sand * (1.0f + 0.2f * patches + 0.06f * grain));
    color = add_color(color, params->grass_color, meadow * (1.0f + 0.4f * grain));
    color = add_color(color, params->grass_color * (float3)(0.7f, 0.3f, 0.2f), meadow * patches);
    color = add_color(color, params->grass_color * FOREST_TINT, share.grass * share.forest * (1.0f + 1.8f * grain));
    color = add_color(color, params->rock_color, share.rock * max(rock_shade, (Floats)0.2f));
    color = add_color(color, params->rock_color.y * (float3)(0.1f, 0.25f, 0.25f), share.rock * band);
    return add_color(color, SNOW_COLOR, share.snow);
}
