// The generated land, as a share of the height range from 0 to 1:
//   1. Two noise fields move each sample sideways (domain warping). Only the broad octaves follow them.
//   2. Octaves are summed. In Musgrave's ridged multifractal, each also sets the weight of the next.
//   3. Gullies are waves whose crests run down the slope of the broad octaves. Each octave of them adds its own slope
//      to that, so the next branches off its sides.
//   4. Two curves reshape the result: one flattens lowlands and one cuts terraces.

#include "terrain/block.cl"

#define LEAST_WEIGHT 0.15f // Even the deepest valley keeps some detail.
#define SLOPE_STEP 0.04f   // In cells.
#define CREST_WIDTH 0.07f  // Of the noise. Gullies follow a land whose creases are rounded off by this much.
#define MEAN_GULLY 0.6f
#define GULLY_BRANCHING 1.1f

// The relief's amplitudes add up to 1, and so do the gullies'.
typedef struct { // @host
    Octave warp[2 * WARP_OCTAVES];
    Octave gullies[GULLY_OCTAVES];
    Octave mottle[MOTTLE_OCTAVES];
    Octave relief[MOST_OCTAVES];
    int octaves;
    float gully_depth;
} Spectrum;

typedef struct {
    Floats height[ROWS];
    Floats weight[ROWS];
} Sum;

BLOCK_FUNCTION void add_noise(const Params* params, const Floats noise[ROWS], float amplitude, Sum* sum) {
    if (params->noise == NOISE_RIDGED) {
        const float narrowing = 2.0f / params->offset;
        FOR_EACH_ROW {
            const Floats ridge = max(1.0f - narrowing * fabs(noise[row]), (Floats)0.0f);
            const Floats signal = ridge * ridge * sum->weight[row];
            sum->height[row] += amplitude * signal;
            sum->weight[row] = min(blend(LEAST_WEIGHT, params->feedback, signal), (Floats)1.0f);
        }
        return;
    }
    FOR_EACH_ROW {
        const Floats size = fabs(noise[row]);
        const Floats signal = params->noise == NOISE_FBM      ? 0.5f + noise[row] * (1.0f - 0.5f * size)
                              : params->noise == NOISE_BILLOW ? size * (2.0f - size)
                                                              : size;
        sum->height[row] += amplitude * signal;
    }
}

// How fast an octave's signal rises with its noise.
INLINE Floats response(const Params* params, Floats noise, Floats weight) {
    const Floats side = noise / (fabs(noise) + CREST_WIDTH);
    if (params->noise == NOISE_RIDGED) {
        const float narrowing = 2.0f / params->offset;
        return -2.0f * narrowing * side * weight * max(1.0f - narrowing * fabs(noise), (Floats)0.0f);
    }
    return params->noise == NOISE_BILLOW ? 2.0f * side : 1.0f;
}

// Adds a broad octave's slope, in height ranges per horizontal scale, from its noise a step along each axis.
INLINE void add_slope(const Params* params, Grid samples, constant Octave* octave, const Shift* warped,
                      const Floats noise[ROWS], const Sum* sum, Shift* slope) {
    Floats east[ROWS], south[ROWS];
    shifted_noise(samples, octave, warped, (float2)(SLOPE_STEP, 0), params->noise == NOISE_WORLEY, east);
    shifted_noise(samples, octave, warped, (float2)(0, SLOPE_STEP), params->noise == NOISE_WORLEY, south);
    const float2 scale = octave->cells_per_metre * (octave->amplitude * params->horizontal_scale / SLOPE_STEP);
    FOR_EACH_ROW {
        const Floats rise = response(params, noise[row], sum->weight[row]);
        slope->x[row] += scale.x * rise * (east[row] - noise[row]);
        slope->z[row] += scale.y * rise * (south[row] - noise[row]);
    }
}

// `shift` counts only if `is_shifted`.
INLINE void octave_noise(const Params* params, Grid samples, constant Octave* octave, const Shift* shift,
                         bool is_shifted, Floats noise[ROWS]) {
    if (is_shifted || params->noise == NOISE_WORLEY) {
        shifted_noise(samples, octave, shift, 0, params->noise == NOISE_WORLEY, noise);
    } else {
        straight_noise(samples, octave, noise);
    }
}

INLINE void add_warp(constant Octave* octaves, Grid samples, const Shift* shift, Floats metres[ROWS]) {
#pragma nounroll
    for (int i = 0; i < WARP_OCTAVES; ++i) {
        Floats noise[ROWS];
        if (shift) {
            shifted_noise(samples, &octaves[i], shift, 0, false, noise);
        } else {
            straight_noise(samples, &octaves[i], noise);
        }
        FOR_EACH_ROW {
            metres[row] += octaves[i].amplitude * noise[row];
        }
    }
}

// Two parabolas that pass for the sine of `turns`, from -0.5 to 0.5.
INLINE Floats rough_sine(Floats turns) {
    return turns * (8.0f - 16.0f * fabs(turns));
}

// Blends four waves that travel along (across_x, across_z), one with a random phase from each corner of the cell.
INLINE void gully_wave(Coordinate x, Coordinate z, Floats across_x, Floats across_z, uint seed, Floats* cosine,
                       Floats* sine) {
    const Floats share_x = fade(x.fraction);
    const Floats share_z = fade(z.fraction);
    *cosine = *sine = 0.0f;
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
        const int i = corner % 2;
        const int j = corner / 2;
        const Floats phase = (x.fraction - (float)i) * across_x + (z.fraction - (float)j) * across_z +
                             0.5f * first_random(lattice_hash(x.cell + i, z.cell + j, seed));
        const Floats turns = phase - nearest_whole(phase);
        const Floats weight = (i ? share_x : 1.0f - share_x) * (j ? share_z : 1.0f - share_z);
        *cosine += weight * rough_sine(0.25f - fabs(turns));
        *sine += weight * rough_sine(turns);
    }
}

// Adds the share of the height that gullies take away, from 0 to 1, to `cut`. `slope` is used up.
// Three short loops over the rows let a CPU overlap the square roots of several rows.
INLINE void cut_gullies(constant Spectrum* spectrum, Grid samples, const Shift* shift, Shift* slope, Floats cut[ROWS]) {
    Floats steepness[ROWS];
    FOR_EACH_ROW {
        const Floats squared = slope->x[row] * slope->x[row] + slope->z[row] * slope->z[row];
        steepness[row] = squared / (squared + 0.2f);
        cut[row] = MEAN_GULLY * (1.0f - steepness[row]);
    }
#pragma nounroll
    for (int i = 0; i < GULLY_OCTAVES; ++i) {
        constant Octave* octave = &spectrum->gullies[i];
        Footprint at;
        find_footprint(samples, octave, &at);
        Shift across;
        FOR_EACH_ROW {
            const Floats scale = 1.0f / sqrt(slope->x[row] * slope->x[row] + slope->z[row] * slope->z[row] + 0.15f);
            across.x[row] = -slope->z[row] * scale;
            across.z[row] = slope->x[row] * scale;
        }
        Floats cosine[ROWS], sine[ROWS];
        FOR_EACH_ROW {
            Coordinate x, z;
            locate_row(&at, row, octave, shift, 0, &x, &z);
            gully_wave(x, z, across.x[row], across.z[row], octave->seed, &cosine[row], &sine[row]);
        }
        FOR_EACH_ROW {
            // The sine of half the angle, without its sign: sharp spurs with round beds between them.
            const Floats strength = sqrt(cosine[row] * cosine[row] + sine[row] * sine[row] + 0.01f);
            const Floats depth = sqrt(0.5f * strength * (strength - cosine[row])) + MEAN_GULLY * (1.0f - strength);
            cut[row] += octave->amplitude * steepness[row] * depth;
            slope->x[row] -= GULLY_BRANCHING * steepness[row] * sine[row] * across.x[row];
            slope->z[row] -= GULLY_BRANCHING * steepness[row] * sine[row] * across.z[row];
        }
    }
}

INLINE Floats reshape(const Params* params, Floats height) {
    height += params->lowlands * height * (height - 1.0f);
    if (params->terraces > 0) {
        const Floats steps = height * (float)params->terraces;
        const Floats below = nearest_whole(steps - 0.5f);
        const Floats stepped = (below + ramp(0.55f, 1.0f, steps - below)) * (1.0f / params->terraces);
        height = blend(height, stepped, params->terrace_strength);
    }
    return height;
}

// The first `octaves` octaves, in metres. `shift` may be null.
INLINE void relief(const Params* params, constant Spectrum* spectrum, int octaves, Grid samples, const Shift* shift,
                   Floats heights[ROWS]) {
    Shift warped, slope;
    Sum sum;
    Floats cut[ROWS], noise[ROWS];
    FOR_EACH_ROW {
        warped.x[row] = shift ? shift->x[row] : 0.0f;
        warped.z[row] = shift ? shift->z[row] : 0.0f;
        slope.x[row] = slope.z[row] = cut[row] = sum.height[row] = 0.0f;
        sum.weight[row] = 1.0f;
    }
    if (params->warp > 0) {
        add_warp(spectrum->warp, samples, shift, warped.x);
        add_warp(spectrum->warp + WARP_OCTAVES, samples, shift, warped.z);
    }
#pragma nounroll
    for (int i = 0; i < min(octaves, BROAD_OCTAVES); ++i) {
        octave_noise(params, samples, &spectrum->relief[i], &warped, shift || params->warp > 0, noise);
        if (params->gullies > 0) {
            add_slope(params, samples, &spectrum->relief[i], &warped, noise, &sum, &slope);
        }
        add_noise(params, noise, spectrum->relief[i].amplitude, &sum);
    }
#pragma nounroll
    for (int i = BROAD_OCTAVES; i < octaves; ++i) {
        octave_noise(params, samples, &spectrum->relief[i], shift, shift != 0, noise);
        add_noise(params, noise, spectrum->relief[i].amplitude, &sum);
    }
    if (params->gullies > 0) {
        cut_gullies(spectrum, samples, shift, &slope, cut);
    }
    FOR_EACH_ROW {
        const Floats height = sum.height[row] * (1.0f - spectrum->gully_depth * cut[row]);
        heights[row] = reshape(params, height) * params->vertical_scale;
    }
}
