// A work-item computes a block of samples, LANES wide and ROWS deep, an octave at a time. What depends on x alone is
// then found once for all the rows, and the lattice is hashed again only where a row enters a new cell.
//
// Positions are 64-bit fixed point, and so is the product that gives an octave's cell and fraction. Nothing is rounded
// by an amount that depends on the grid or on the distance from the origin, so a place has one height, to the last bit.

#include "common/noise.cl"

#define METRES_PER_UNIT 0x1p-32f // @host
#define UNUSED_POSITION_BITS 22  // @host Noise sees positions to 1/1024 m.
#define FRACTION_BITS 40         // @host Of a position times a frequency. The other 24 are the cell.

// A GPU needs everything unrolled and inlined, so that a block's arrays live in registers.
// A CPU keeps them in its cache, and would only take longer to compile.
#if LANES == 1
#define FOR_EACH_ROW UNROLLED for (int row = 0; row < ROWS; ++row)
#define BLOCK_FUNCTION INLINE
#else
#define FOR_EACH_ROW _Pragma("nounroll") for (int row = 0; row < ROWS; ++row)
#define BLOCK_FUNCTION static __attribute__((noinline))
#endif

// A first sample, and the distance to the next.
typedef struct { // @host
    long x;
    long z;
    long step;
} Grid;

typedef struct { // @host
    ulong frequency_x;
    ulong frequency_z;
    ulong phase_x; // At the origin.
    ulong phase_z;
    float2 cells_per_metre;
    float amplitude;
    uint seed;
} Octave;

typedef struct {
    int grid; // Which of the launch's grids it is part of.
    int column;
    int row;
    Grid samples;
} Block;

// How far from its place each sample of a block is taken, in metres.
typedef struct {
    Floats x[ROWS];
    Floats z[ROWS];
} Shift;

// `shape` is the columns (a multiple of LANES) and rows of each grid, the number of grids, and the launch's first
// block. False for a work-item that has no block.
INLINE bool find_block(global const Grid* grids, int4 shape, Block* block) {
    const uint across = shape.x / LANES;
    const uint down = (shape.y + ROWS - 1) / ROWS;
    const uint item = shape.w + get_global_id(0);
    block->column = item % across * LANES;
    block->row = item / across % down * ROWS;
    block->grid = item / across / down;
    if (block->grid >= shape.z) {
        return false;
    }
    const Grid grid = grids[block->grid];
    block->samples = (Grid){grid.x + block->column * grid.step, grid.z + block->row * grid.step, grid.step};
    return true;
}

INLINE float spacing_of(Grid grid) {
    return grid.step * METRES_PER_UNIT;
}

// Where a row of the block goes in an array of all the grids, one after another.
INLINE size_t block_index(Block block, int4 shape, int row) {
    return ((size_t)block.grid * shape.y + block.row + row) * shape.x + block.column;
}

// The lattice coordinates of LANES samples in a line.
INLINE Coordinate on_lattice(long first, long step, ulong frequency, ulong at_origin) {
    const WIDE(long) positions = first + (1L << (UNUSED_POSITION_BITS - 1)) + step * WIDE(convert_long)(LANE_INDICES);
    const Ulongs phase = to_ulongs(positions >> UNUSED_POSITION_BITS) * frequency + at_origin;
    return (Coordinate){to_ints(phase >> FRACTION_BITS),
                        to_floats(to_ints(phase >> (FRACTION_BITS - 24)) & 0xffffff) * 0x1p-24f};
}

// A block on one octave's lattice.
typedef struct {
    Coordinate x;
    int cell_z[ROWS];
    float fraction_z[ROWS];
    float share_z[ROWS];
} Footprint;

INLINE void find_footprint(Grid samples, constant Octave* octave, Footprint* footprint) {
    footprint->x = on_lattice(samples.x, samples.step, octave->frequency_x, octave->phase_x);
#pragma unroll
    for (int row = 0; row < ROWS; row += LANES) {
        const Coordinate z =
            on_lattice(samples.z + row * samples.step, samples.step, octave->frequency_z, octave->phase_z);
        store_lanes(z.cell, footprint->cell_z + row);
        store_lanes(z.fraction, footprint->fraction_z + row);
        store_lanes(fade(z.fraction), footprint->share_z + row);
    }
}

// Where one row's samples are taken: after `shift`, if that is not null, and a further `nudge` in cells.
INLINE void locate_row(const Footprint* footprint, int row, constant Octave* octave, const Shift* shift, float2 nudge,
                       Coordinate* x, Coordinate* z) {
    *x = footprint->x;
    *z = (Coordinate){footprint->cell_z[row], footprint->fraction_z[row]};
    if (shift) {
        *x = moved(*x, shift->x[row] * octave->cells_per_metre.x + nudge.x);
        *z = moved(*z, shift->z[row] * octave->cells_per_metre.y + nudge.y);
    }
}

BLOCK_FUNCTION void straight_noise(Grid samples, constant Octave* octave, Floats noise[ROWS]) {
    Footprint at;
    find_footprint(samples, octave, &at);
    int cell = at.cell_z[0];
    NoiseLine before = noise_line(at.x, cell, octave->seed);
    NoiseLine after = noise_line(at.x, cell + 1, octave->seed);
    if (at.cell_z[ROWS - 1] == cell) { // As it is for most octaves. No row then needs a test.
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            noise[row] = between_lines(before, after, at.fraction_z[row], at.share_z[row]);
        }
        return;
    }
    FOR_EACH_ROW {
        if (at.cell_z[row] != cell) {
            if (at.cell_z[row] != cell + 1) {
                after = noise_line(at.x, at.cell_z[row], octave->seed);
            }
            cell = at.cell_z[row];
            before = after;
            after = noise_line(at.x, cell + 1, octave->seed);
        }
        noise[row] = between_lines(before, after, at.fraction_z[row], at.share_z[row]);
    }
}

BLOCK_FUNCTION void shifted_noise(Grid samples, constant Octave* octave, const Shift* shift, float2 nudge,
                                  bool is_cellular, Floats noise[ROWS]) {
    Footprint at;
    find_footprint(samples, octave, &at);
    FOR_EACH_ROW {
        Coordinate x, z;
        locate_row(&at, row, octave, shift, nudge, &x, &z);
        noise[row] = is_cellular ? cellular_noise(x, z, octave->seed) : gradient_noise(x, z, octave->seed);
    }
}
