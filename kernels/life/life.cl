// The parameters of Life, and the kernels that show it. (cells.cl has the layout, and strip.cl the stepping.)
//
// The view is a grid of texels of 2^level cells a side, at the finest level at which a texel is no smaller than a
// pixel. `measure` counts the cells in each: from the cells themselves when close, from the populations of 16 x 16
// squares further out, and from those of whole tiles beyond that. `shade` turns counts into colours. A texel's heat
// says how lately it changed, so ages and trails cost memory for each pixel and none for each cell.
//
// @group Universe
// @param text   rule = B3/S23   B3/S23, Hensel's B2-a/S12 or Generations' 345/2/4; then H or V for six or four neighbours; then :T64,48 or :P64,48 for a grid.
// @param choice edges = torus {torus, dead, unbounded} reset   Whether the edges wrap around, kill, or do not exist.
// @param int    width = 2048 [1, 1048576] log reset small=4096 medium=8192 gpu=16384 slider=[16, 65536] unit=cells    The width of the grid, or of the soup on the unbounded plane.
// @param int    height = 2048 [1, 1048576] log reset small=4096 medium=8192 gpu=16384 slider=[16, 65536] unit=cells   The height of the grid, or of the soup on the unbounded plane.
// @param float  density = 0.35 [0, 1] reset   The share of the cells that is alive in the random soup.
// @param text   pattern = "" reset            RLE such as bo$2bo$3o! to start from, instead of a soup.
// @param double memory_limit = 8 [0.001, 64] log unit=GB small=8 medium=8 gpu=32 if=edges:unbounded   The run stops when the plane needs more device memory than this.
//
// @group Speed
// @param int    generations_per_frame = 1 [1, 100000] log   Generations in each step of a sixtieth of a second.
// @param int    slowdown = 1 [1, 60] log                    Advances only once in this many steps: 60 is once a second.
//
// @group Look
// @param choice coloring = trail {plain, age, trail}        Age colours cells by how long they have lived; trail also lets dead ones glow.
// @param gradient colors = "0:#fffbe6 0.1:#ffd166 0.3:#ff7b54 0.55:#d6408f 0.8:#6a5ae0 1:#2fa4e7"   From newborn cells to old ones, and through the dying states.
// @param color  background = #070912                        The colour of empty space.
// @param float  fade = 14 [1, 200] log unit=generations if=coloring:age,trail   How long a change stays warm.
// @param bool   grid_lines = true                           Whether lines part the cells when they are large.
// @param float  zoom = 3 [0, 64] unit=px gpu=4                    The size of a cell at the start. At 0, the whole pattern fits.

#include "life/cells.cl"

#define SQUARE_LEVEL 4 // @host
#define TILE_LEVEL 7
#define SHADES 256 // @host

// The texels of one picture. Row 0 is the top one.
typedef struct {  // @host
    long2 corner; // Of the first texel, in texels from the origin.
    int2 size;
    int level;
    int pitch;
} Frame;

// The number of cells in 2^level columns, from `first`, of 2^level blocks. Level 0 gives the cell's state instead.
INLINE uint count_cells(const Block* blocks, int planes, int level, int first) {
    const int bit = first / 4;
    if (level == 0) {
        uint dying = 0;
        for (int plane = 1; plane < planes; ++plane) {
            dying |= (((const uint*)&blocks[plane])[first % 4] >> bit & 1) << (plane - 1);
        }
        return dying != 0 ? dying + 1 : ((const uint*)blocks)[first % 4] >> bit & 1;
    }
    uint4 sums = 0;
    for (int row = 0; row < 1 << level; ++row) {
        sums += (blocks[row] >> bit & 1) + (level == 3 ? blocks[row] >> (bit + 1) & 1 : 0);
    }
    return level > 1 ? sums.x + sums.y + sums.z + sums.w : first % 4 == 0 ? sums.x + sums.y : sums.z + sums.w;
}

// One row of texels of one tile. `spans` has the first visible tile of each row of tiles, and how many follow.
kernel void measure_near(global const Block* cells, Spacing spacing, global const Tile* tiles,
                         global const ushort* squares, global const int2* spans, Frame frame, global uint* counts) {
    const int across = TILE >> frame.level;
    const int2 span = spans[get_global_id(1) / across];
    if (get_global_id(0) >= span.y) {
        return;
    }
    const int number = span.x + get_global_id(0);
    const Tile tile = tiles[number];
    const int row = get_global_id(1) % across;
    const int left = (long)tile.x * across - frame.corner.x;
    const int y = (long)tile.y * across + row - frame.corner.y;
    if (y < 0 || y >= frame.size.y) {
        return;
    }
    const int first = max(0, -left);
    const int end = min(across, frame.size.x - left);
    global uint* out = counts + y * frame.pitch + left;

    if (frame.level >= SQUARE_LEVEL) {
        const int side = 1 << (frame.level - SQUARE_LEVEL);
        for (int x = first; x < end; ++x) {
            uint sum = 0;
            for (int i = 0; i < side * side; ++i) {
                sum += squares[number * 64 + (row * side + i / side) * 8 + x * side + i % side];
            }
            out[x] = sum;
        }
        return;
    }
    Block blocks[9]; // A row's planes, or up to eight rows.
    for (int i = 0; i < (frame.level == 0 ? spacing.planes : 1 << frame.level); ++i) {
        blocks[i] = frame.level == 0 ? read_block(cells, spacing, tile, row, i)
                                     : occupied(cells, spacing, tile, (row << frame.level) + i);
    }
    for (int x = first; x < end; ++x) {
        out[x] = count_cells(blocks, spacing.planes, frame.level, x << frame.level);
    }
}

// Counts are scaled down from this level on, so that they fit in 32 bits.
#define LARGEST_LEVEL 15

kernel void measure_far(global const Tile* tiles, global const ushort* populations, int count, Frame frame,
                        global uint* counts) {
    if (get_global_id(0) >= count || populations[get_global_id(0)] == 0) {
        return;
    }
    const Tile tile = tiles[get_global_id(0)];
    const long2 at = ((long2)(tile.x, tile.y) >> (frame.level - TILE_LEVEL)) - frame.corner;
    if (at.x >= 0 && at.y >= 0 && at.x < frame.size.x && at.y < frame.size.y) {
        const uint scaled = populations[get_global_id(0)] >> clamp(2 * (frame.level - LARGEST_LEVEL), 0, 16);
        atomic_add(&counts[at.y * frame.pitch + at.x], max(scaled, 1u));
    }
}

// How much of a texel to fill. Even one cell must show, however far away.
float coverage(uint count, int level) {
    const float density = count * as_float((127 - 2 * min(level, LARGEST_LEVEL)) << 23);
    return count == 0 ? 0 : min(0.42f + 0.82f * sqrt(density), 1.0f);
}

uint blend(uint from, uint to, uint share) {
    const uint red_blue = ((from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share) >> 8 & 0xff00ff;
    return red_blue | (((from & 0xff00) * (256 - share) + (to & 0xff00) * share) >> 8 & 0xff00);
}

// A history is a texel's coverage in its low 8 bits and its heat in the 16 above. `earlier` is from the frame `was`.
// `palette` has the colours of live cells from hot to cold, and then those of dead ones.
kernel void shade(Params params, global const uint* counts, Frame frame, global const uint* earlier, Frame was,
                  float cooling, int states, global const uint* palette, global uint* history, global uint* picture) {
    const int y = get_global_id(1);
    const int zoomed_in = max(was.level - frame.level, 0);
    const int zoomed_out = max(frame.level - was.level, 0);
    const long earlier_y = ((frame.corner.y + y) << zoomed_out >> zoomed_in) - was.corner.y;
    const bool row_was_seen = earlier_y >= 0 && earlier_y < was.size.y;

    for (int x = get_global_id(0) * RUN; x < min((int)(get_global_id(0) + 1) * RUN, frame.size.x); ++x) {
        const uint count = counts[y * frame.pitch + x];
        const bool is_dying = frame.level == 0 && count > 1;
        const float dying = (float)(count - 1) / (states - 1);
        const int filled = 255 * (is_dying ? 0.85f - 0.6f * dying : coverage(count, frame.level));

        const long earlier_x = ((frame.corner.x + x) << zoomed_out >> zoomed_in) - was.corner.x;
        const bool was_seen = row_was_seen && earlier_x >= 0 && earlier_x < was.size.x;
        const uint before = was_seen ? earlier[earlier_y * was.pitch + earlier_x] : filled;
        // A texel of many cells is only as hot as the change in it, and not at all when only the level changed.
        const int change = was.level == frame.level ? abs(filled - (int)(before & 0xff)) : 0;
        const int heat = max((int)((before >> 8) * cooling), min(change * (600 + 500 * frame.level), 0xffff));
        history[y * frame.pitch + x] = heat << 8 | filled;

        const int cold = params.coloring == COLORING_PLAIN ? 0 : SHADES - 1 - (heat >> 8);
        const uint live = palette[is_dying ? (int)((0.2f + 0.8f * dying) * (SHADES - 1)) : cold];
        const uint dead = palette[SHADES + (params.coloring == COLORING_TRAIL ? cold : SHADES - 1)];
        picture[y * frame.pitch + x] = blend(dead, live, filled + (filled >> 7)) | 0xff000000;
    }
}
