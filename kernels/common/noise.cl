// Noise in two dimensions, built on a square lattice whose points are hashed, so there are no tables.
//
// A coordinate is a whole cell plus a fraction, which keeps the noise as fine far away as it is at the origin.
// For plain coordinates, call perlin_noise, smooth_noise, worley_noise or fractal_noise at the end of this file.

#include "common/lanes.cl"

typedef struct {
    Ints cell;
    Floats fraction;
} Coordinate;

// By up to four million cells.
INLINE Coordinate moved(Coordinate from, Floats cells) {
    const Floats sum = from.fraction + cells;
    const Floats rounded = (sum - 0.5f) + ROUNDER;
    return (Coordinate){from.cell + (as_ints(rounded) - as_int(ROUNDER)), sum - (rounded - ROUNDER)};
}

// The first two factors are multiples of 256, so a cell number may wrap around at 24 bits and leave no seam.
INLINE Uints lattice_hash(Ints x, Ints y, uint seed) {
    Uints bits = (as_uints(x) * 0x9e377900u + seed) ^ (as_uints(y) * 0x85ebcb00u);
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return bits ^ (bits >> 16);
}

// Two numbers from -1 to 1 in each hash.
INLINE Floats first_random(Uints bits) {
    return to_floats(as_ints(bits)) * 0x1p-31f;
}

INLINE Floats second_random(Uints bits) {
    return first_random(bits << 16);
}

// Perlin's quintic: its slope and its curvature are 0 at both ends, so cells join unseen.
INLINE Floats fade(Floats t) {
    return t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f);
}

// Gradient noise blends four planes, one through each corner of a cell. Blending along x first leaves two lines in y,
// which hold for the whole cell: a caller that walks along y needs new ones only when it enters the next.
typedef struct {
    Floats value;
    Floats slope;
} NoiseLine;

INLINE NoiseLine noise_line(Coordinate x, Ints cell_y, uint seed) {
    const Uints left = lattice_hash(x.cell, cell_y, seed);
    const Uints right = lattice_hash(x.cell + 1, cell_y, seed);
    const Floats share = fade(x.fraction);
    return (NoiseLine){blend(first_random(left) * x.fraction, first_random(right) * (x.fraction - 1.0f), share),
                       blend(second_random(left), second_random(right), share)};
}

// `share` is fade(fraction).
INLINE Floats between_lines(NoiseLine before, NoiseLine after, Floats fraction, Floats share) {
    return blend(before.value + before.slope * fraction, after.value + after.slope * (fraction - 1.0f), share);
}

// From -1 to 1, and mostly within half of that.
INLINE Floats gradient_noise(Coordinate x, Coordinate y, uint seed) {
    return between_lines(noise_line(x, y.cell, seed), noise_line(x, y.cell + 1, seed), y.fraction, fade(y.fraction));
}

// The distance to the nearest of a set of points, one in each cell, up to 1. No point outside these nine is nearer.
INLINE Floats cellular_noise(Coordinate x, Coordinate y, uint seed) {
    Floats nearest = 1.0f;
    for (int j = -1; j <= 1; ++j) {
        for (int i = -1; i <= 1; ++i) {
            const Uints bits = lattice_hash(x.cell + i, y.cell + j, seed);
            const Floats dx = (i + 0.5f) + 0.5f * first_random(bits) - x.fraction;
            const Floats dy = (j + 0.5f) + 0.5f * second_random(bits) - y.fraction;
            nearest = min(nearest, dx * dx + dy * dy);
        }
    }
    return sqrt(nearest);
}

INLINE Coordinate coordinate(Floats cells) {
    return moved((Coordinate){0, 0.0f}, cells);
}

// These take coordinates of up to four million, and have features about one unit wide.

// From -1 to 1.
INLINE Floats perlin_noise(Floats x, Floats y, uint seed) {
    return gradient_noise(coordinate(x), coordinate(y), seed);
}

// From 0 to 1.
INLINE Floats worley_noise(Floats x, Floats y, uint seed) {
    return cellular_noise(coordinate(x), coordinate(y), seed);
}

// Random values from -1 to 1 at whole coordinates, blended in between.
INLINE Floats smooth_noise(Floats x, Floats y, uint seed) {
    const Coordinate u = coordinate(x);
    const Coordinate v = coordinate(y);
    Floats rows[2];
#pragma unroll // PoCL 7.1 gets this loop wrong otherwise.
    for (int j = 0; j < 2; ++j) {
        rows[j] = blend(first_random(lattice_hash(u.cell, v.cell + j, seed)),
                        first_random(lattice_hash(u.cell + 1, v.cell + j, seed)), fade(u.fraction));
    }
    return blend(rows[0], rows[1], fade(v.fraction));
}

// Octaves of Perlin noise, each twice as fine as the last and `gain` times as strong. From -1 to 1.
INLINE Floats fractal_noise(Floats x, Floats y, uint seed, int octaves, float gain) {
    Floats sum = 0.0f;
    float amplitude = 1;
    float total = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += amplitude * perlin_noise(x, y, seed + octave * 0x9e3779b9u);
        total += amplitude;
        amplitude *= gain;
        x = 2.0f * x + 0.37f; // The shift keeps the octaves' lattice points apart.
        y = 2.0f * y + 0.61f;
    }
    return sum / total;
}
