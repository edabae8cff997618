// The rules of marching cubes, for 32 samples at a time. extract.cl divides the work.
//
// Each sample has one bit: whether it is inside. A sample owns the three grid edges that leave it along +x, +y and
// +z, and the cell between them. The surface crosses an edge whose ends differ, so an XOR of two words finds 32
// crossings at once, and a crossing's vertex number is its run's first plus a count of the bits below it.
// Neighbouring cells therefore name the same vertex without ever talking to each other.

#include "metaballs/geometry.cl"

#define MOST_TRIANGLES 5 // @host In one cell.
#define RUNS 4           // For each word: its x, y and z edges, and then its cells.

typedef struct { // @host
    float16 to_world;
    float16 normal_to_world;
    int3 size;
    uint row_words;
    uint slice_words;
    uint words;
    uint tiles;
    float iso;
    float margin; // The least share of an edge between a vertex and a sample, so that no triangle is without area.
    int capped;   // The outermost samples count as outside.
    float iso_less_threshold; // For whole samples, of which the threshold is the least that is inside.
} Grid;

// A case has bit x + 2y + 4z set if that corner of the cell is inside.
// An edge is its first corner plus 8 times its axis.
typedef struct { // @host
    uchar triangle_counts[256];
    uchar4 edges[256 * MOST_TRIANGLES];
} CaseTable;

// x: which of a word's 32 edges or cells the surface passes through. y: their first vertex or triangle in the tile.
typedef uint2 Run;

// A word and its neighbours at +y, +z and +y+z, which hold the corners of 32 cells.
typedef struct {
    uint4 here;
    uint4 next; // The words after those, for the last cell's far corners.
} Corners;

uint lowest_bit(uint mask) {
    return 31 - clz(mask & -mask);
}

uint4 load_rows(global const uint* inside, const Grid* grid) {
    global const uint* behind = inside + grid->slice_words;
    return (uint4)(inside[0], inside[grid->row_words], behind[0], behind[grid->row_words]);
}

// `inside` is padded, so this may look past the grid's end. crossings() masks out what it finds there.
Corners load_corners(global const uint* inside, const Grid* grid, uint word) {
    return (Corners){load_rows(inside + word, grid), load_rows(inside + word + 1, grid)};
}

// The position of a word's first sample.
int3 locate(const Grid* grid, uint word) {
    const uint z = word / grid->slice_words;
    const uint in_slice = word - z * grid->slice_words;
    const uint y = in_slice / grid->row_words;
    return (int3)((in_slice - y * grid->row_words) * WORD, y, z);
}

// A row's 32 bits from `shift` on, running into the next word.
uint bits_from(uint here, uint next, uint shift) {
    return upsample(next, here) >> shift;
}

// The cells whose eight corners are not all alike.
uint mixed_cells(Corners corners) {
    const uint4 here = corners.here;
    const uint4 next = corners.next;
    const uint some = here.x | here.y | here.z | here.w;
    const uint all = here.x & here.y & here.z & here.w;
    const uint some_ahead = bits_from(some, next.x | next.y | next.z | next.w, 1);
    const uint all_ahead = bits_from(all, next.x & next.y & next.z & next.w, 1);
    return (some | some_ahead) & ~(all & all_ahead);
}

uint lowest_bits(int count) {
    return count >= WORD ? ~0u : (1u << count) - 1;
}

// The masks of a word's four runs.
uint4 crossings(Corners corners, const Grid* grid, uint word) {
    const int3 left = grid->size - locate(grid, word);
    const uint has_x = lowest_bits(left.x - 1);
    const uint has_y = left.y > 1 ? lowest_bits(left.x) : 0;
    const uint has_z = left.z > 1 ? lowest_bits(left.x) : 0;
    const uint4 here = corners.here;
    return (uint4)((here.x ^ bits_from(here.x, corners.next.x, 1)) & has_x, (here.x ^ here.y) & has_y,
                   (here.x ^ here.z) & has_z, mixed_cells(corners) & has_x & has_y & has_z);
}

uint corner_pair(uint here, uint next, uint bit) {
    return bits_from(here, next, bit) & 3;
}

uint case_of(Corners corners, uint bit) {
    const uint4 here = corners.here;
    const uint4 next = corners.next;
    return corner_pair(here.x, next.x, bit) + 4 * corner_pair(here.y, next.y, bit) +
           16 * corner_pair(here.z, next.z, bit) + 64 * corner_pair(here.w, next.w, bit);
}

uint count_triangles(Corners corners, uint cells, global const CaseTable* table) {
    uint count = 0;
    for (; cells != 0; cells &= cells - 1) {
        count += table->triangle_counts[case_of(corners, lowest_bit(cells))];
    }
    return count;
}

// The number of the vertex on one edge of the cell at `bit` of `word`.
uint vertex_number(global const Run* runs, global const uint* tile_starts, const Grid* grid, uint word, uint bit,
                   uint edge) {
    const uint x = bit + (edge & 1);
    const uint owner = word + x / WORD + (edge >> 1 & 1) * grid->row_words + (edge >> 2 & 1) * grid->slice_words;
    const Run run = runs[owner * RUNS + (edge >> 3)];
    return tile_starts[owner / TILE] + run.y + popcount(run.x & ~(~0u << x % WORD));
}

uint3 number_vertices(global const Run* runs, global const uint* tile_starts, const Grid* grid, uint word, uint bit,
                      uchar4 edges) {
    return (uint3)(vertex_number(runs, tile_starts, grid, word, bit, edges.x),
                   vertex_number(runs, tile_starts, grid, word, bit, edges.y),
                   vertex_number(runs, tile_starts, grid, word, bit, edges.z));
}

// A float holds only 24 bits, so such samples are subtracted first and converted afterwards.
#define IS_WIDE_INTEGER (sizeof(Sample) == 4 && (Sample)0.5f == 0)

INLINE float difference(Sample a, Sample b) {
    return IS_WIDE_INTEGER ? (float)((long)a - (long)b) : (float)a - (float)b;
}

// How the field falls from `back` samples before this one to `ahead` samples after it, along each axis.
float3 fall(global const Sample* sample, const Grid* grid, int3 back, int3 ahead) {
    const long row = grid->row_words * WORD;
    const long slice = grid->slice_words * WORD;
    return (float3)(difference(sample[-back.x], sample[ahead.x]),
                    difference(sample[-back.y * row], sample[ahead.y * row]),
                    difference(sample[-back.z * slice], sample[ahead.z * slice]));
}

// Twice the downhill slope at a sample: central differences, or one-sided ones at the grid's faces.
INLINE float3 downhill(global const Sample* sample, const Grid* grid, int3 at) {
    const int3 back = min(at, (int3)(1));
    const int3 ahead = min(grid->size - 1 - at, (int3)(1));
    return fall(sample, grid, back, ahead) * convert_float3(3 - back - ahead);
}

// The vertex on the edge that leaves the sample at `bit` of `word` along `axis`.
INLINE Vertex place_vertex(global const Sample* samples, const Grid* grid, Sample threshold, uint word, uint bit,
                           uint axis) {
    const int3 at = locate(grid, word) + (int3)(bit, 0, 0);
    const int3 step = (int3)(axis == 0, axis == 1, axis == 2);
    global const Sample* from = samples + (size_t)word * WORD + bit;
    global const Sample* to = from + (step.x + (step.y * grid->row_words + step.z * grid->slice_words) * WORD);

    // Nearly every edge is away from the faces, where all twelve samples can be asked for at once.
    const float rise = difference(*to, *from);
    const float to_iso = IS_WIDE_INTEGER ? difference(threshold, *from) + grid->iso_less_threshold : grid->iso - *from;
    const int3 spare = (at - 1) | (grid->size - 2 - at - step);
    float3 at_from;
    float3 at_to;
    if ((spare.x | spare.y | spare.z) >= 0) {
        at_from = fall(from, grid, 1, 1);
        at_to = fall(to, grid, 1, 1);
    } else {
        at_from = downhill(from, grid, at);
        at_to = downhill(to, grid, at + step);
    }

    float share = to_iso / rise;
    share = share == share ? share : 0.5f; // A NaN sample is outside, at no known distance.
    share = share > grid->margin ? share : grid->margin;
    share = share < 1 - grid->margin ? share : 1 - grid->margin;
    float3 outward = transform_direction(grid->normal_to_world, at_from * (1 - share) + at_to * share);

    const float3 along = convert_float3(step);
    if (!has_direction(outward)) {
        outward = transform_direction(grid->normal_to_world, *from >= threshold ? along : -along);
    }
    float3 place = convert_float3(at) + along * share;
    if (grid->capped) { // An edge that ends on the rim has its vertex on a cap, just beyond the last real sample.
        const float3 last = convert_float3(grid->size - 2);
        place = at == 0 ? 1 - grid->margin : at + step == grid->size - 1 ? last + grid->margin : place;
        const int3 cap = (place <= 1) - (place >= last); // A true comparison gives -1.
        if ((cap.x | cap.y | cap.z) != 0) {
            outward = transform_direction(grid->normal_to_world, convert_float3(cap));
        }
    }
    return (Vertex)(transform_point(grid->to_world, place), pack_normal(outward));
}
