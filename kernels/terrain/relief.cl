// The generated land, as a share of the height range from 0 to 1:
//   1. Two noise fields move each sample sideways (domain warping). Only the broad octaves follow them.
//   2. Octaves are summed. In Musgrave's ridged multifractal, each also sets the weight of the next.
//   3. Gullies are waves whose crests run down the slope of the broad octaves. Each octave of them adds its own slope
//      to that, so the next branches off its sides.
//   4. Two curves reshape the result: one flattens lowlands and one cuts terraces.

#include "terrain/block.cl"

#define GULLY_SLOPE_STEP 0.03f // Of the horizontal scale. Measuring slopes this widely rounds them off at crests.
#define GULLY_BRANCHING 1.1f

// Matches Spectrum in engine/sims/terrain/spectrum.hpp. The relief's amplitudes add up to 1, and so do the gullies'.
typedef struct {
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

INLINE void start_sum(Sum* sum) {
    FOR_EACH_ROW {
        sum->height[row] = 0.0f;
        sum->weight[row] = 1.0f;
    }
}

INLINE void add_noise(const Params* params, const Floats noise[ROWS], float amplitude, Sum* sum) {
    if (params->noise == NOISE_RIDGED) {
        const float narrowing = 2.0f / params->offset;
        FOR_EACH_ROW {
            const Floats ridge = max(1.0f - narrowing * fabs(noise[row]), (Floats)0.0f);
            const Floats signal = ridge * ridge * sum->weight[row];
            sum->height[row] += amplitude * signal;
            sum->weight[row] = min(blend(0.3f, params->feedback, signal), (Floats)1.0f);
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

INLINE void add_octaves(const Params* params, constant Spectrum* spectrum, int first, int end, Grid samples,
                        const Shift* shift, bool is_shifted, Sum* sum) {
#pragma nounroll
    for (int i = first; i < end; ++i) {
        const Octave octave = spectrum->relief[i];
        Floats noise[ROWS];
        if (is_shifted || params->noise == NOISE_WORLEY) {
            shifted_noise(samples, octave, shift, params->noise == NOISE_WORLEY, noise);
        } else {
            straight_noise(samples, octave, noise);
        }
        add_noise(params, noise, octave.amplitude, sum);
    }
}

INLINE void add_warp(constant Octave* octaves, Grid samples, const Shift* shift, Floats metres[ROWS]) {
#pragma nounroll
    for (int i = 0; i < WARP_OCTAVES; ++i) {
        Floats noise[ROWS];
        if (shift) {
            shifted_noise(samples, octaves[i], shift, false, noise);
        } else {
            straight_noise(samples, octaves[i], noise);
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
        const Floats turns = phase - floor(phase + 0.5f);
        const Floats weight = (i ? share_x : 1.0f - share_x) * (j ? share_z : 1.0f - share_z);
        *cosine += weight * rough_sine(0.25f - fabs(turns));
        *sine += weight * rough_sine(turns);
    }
}

// `slope` is in height ranges per horizontal scale, and is used up. Gullies only ever take a share of the height away.
INLINE void cut_gullies(constant Spectrum* spectrum, Grid samples, const Shift* shift, Shift* slope, Floats cut[ROWS]) {
    Floats steepness[ROWS];
    FOR_EACH_ROW {
        const Floats squared = slope->x[row] * slope->x[row] + slope->z[row] * slope->z[row];
        steepness[row] = squared / (squared + 0.25f);
    }
#pragma nounroll
    for (int i = 0; i < GULLY_OCTAVES; ++i) {
        const Octave octave = spectrum->gullies[i];
        Footprint at;
        find_footprint(samples, octave, &at);
        FOR_EACH_ROW {
            Coordinate x, z;
            locate_row(&at, row, octave, shift, &x, &z);
            const Floats scale = 1.0f / sqrt(slope->x[row] * slope->x[row] + slope->z[row] * slope->z[row] + 0.1f);
            const Floats across_x = -slope->z[row] * scale;
            const Floats across_z = slope->x[row] * scale;
            Floats cosine, sine;
            gully_wave(x, z, across_x, across_z, octave.seed, &cosine, &sine);
            // This is |sin| of half the angle: sharp spurs with round beds between them.
            const Floats depth = sqrt(0.5f - 0.499f * cosine / sqrt(cosine * cosine + sine * sine + 0.02f));
            cut[row] += octave.amplitude * steepness[row] * depth;
            slope->x[row] -= GULLY_BRANCHING * steepness[row] * sine * across_x;
            slope->z[row] -= GULLY_BRANCHING * steepness[row] * sine * across_z;
        }
    }
}

// The broad octaves' slope, from their heights a step away along x and along z.
INLINE void broad_slope(const Params* params, constant Spectrum* spectrum, int broad, Grid samples, const Shift* warped,
                        const Sum* here, Shift* slope) {
    const float step = GULLY_SLOPE_STEP * params->horizontal_scale;
#pragma nounroll
    for (int axis = 0; axis < 2; ++axis) {
        Shift aside;
        FOR_EACH_ROW {
            aside.x[row] = warped->x[row] + (axis == 0 ? step : 0.0f);
            aside.z[row] = warped->z[row] + (axis == 1 ? step : 0.0f);
        }
        Sum there;
        start_sum(&there);
        add_octaves(params, spectrum, 0, broad, samples, &aside, true, &there);
        FOR_EACH_ROW {
            slope->z[row] = (there.height[row] - here->height[row]) * (1.0f / GULLY_SLOPE_STEP);
            slope->x[row] = axis == 0 ? slope->z[row] : slope->x[row];
        }
    }
}

INLINE Floats reshape(const Params* params, Floats height) {
    height += params->lowlands * height * (height - 1.0f);
    if (params->terraces > 0) {
        const Floats steps = height * (float)params->terraces;
        const Floats below = floor(steps);
        const Floats stepped = (below + ramp(0.55f, 1.0f, steps - below)) * (1.0f / params->terraces);
        height = blend(height, stepped, params->terrace_strength);
    }
    return height;
}

// The first `octaves` octaves, in metres. `shift` may be null.
INLINE void relief(const Params* params, constant Spectrum* spectrum, int octaves, Grid samples, const Shift* shift,
                   Floats heights[ROWS]) {
    Shift unwarped, warped;
    Floats cut[ROWS];
    FOR_EACH_ROW {
        unwarped.x[row] = warped.x[row] = shift ? shift->x[row] : 0.0f;
        unwarped.z[row] = warped.z[row] = shift ? shift->z[row] : 0.0f;
        cut[row] = 0.0f;
    }
    if (params->warp > 0) {
        add_warp(spectrum->warp, samples, shift, warped.x);
        add_warp(spectrum->warp + WARP_OCTAVES, samples, shift, warped.z);
    }
    const int broad = min(octaves, BROAD_OCTAVES);
    Sum sum;
    start_sum(&sum);
    add_octaves(params, spectrum, 0, broad, samples, &warped, shift || params->warp > 0, &sum);
    if (params->gullies > 0) {
        Shift slope = unwarped;
        broad_slope(params, spectrum, broad, samples, &warped, &sum, &slope);
        cut_gullies(spectrum, samples, shift, &slope, cut);
    }
    add_octaves(params, spectrum, broad, octaves, samples, &unwarped, shift != 0, &sum);
    FOR_EACH_ROW {
        const Floats height = sum.height[row] * (1.0f - spectrum->gully_depth * cut[row]);
        heights[row] = reshape(params, height) * params->vertical_scale;
    }
}
