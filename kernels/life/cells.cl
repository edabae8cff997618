// How cells lie in device memory.
//
// A block is 128 cells of one row, in a uint4. They are interleaved: column c is bit c / 4 of word c % 4.
// So the left and right neighbours of a word's 32 cells are simply the words beside it, and only the first and the
// last word of a block need a shift.
//
// A tile is 128 blocks, one below another and `stride` blocks apart. A bounded grid is a plain array of blocks.
// The unbounded plane keeps only the tiles that it needs, side by side in an array 128 rows tall.
// A Generations rule has further planes, `plane_size` blocks apart, that count the steps of dying cells.

#include "common/hints.cl"

#define TILE 128            // @host
#define NOWHERE 0xffffffffu // @host The index of a block that does not exist.

typedef uint4 Block;

typedef struct { // @host
    uint stride;
    uint plane_size;
    int planes;
} Spacing;

typedef struct {        // @host
    int x, y;           // In tiles.
    uint first;         // The index of its top block.
    ushort width, rows; // Less than TILE at the edges of a bounded grid.
} Tile;

// A block with its leftmost `count` cells set.
INLINE Block leftmost(int count) {
    const uint4 bits = convert_uint4(clamp((count + (int4)(3, 2, 1, 0)) >> 2, (int4)0, (int4)32));
    return select(((uint4)1 << bits) - 1, (uint4)~0u, bits == 32);
}

// Stepping leaves rubbish past the right edge of a torus, which this cuts off.
INLINE Block read_block(global const Block* cells, Spacing spacing, Tile tile, int row, int plane) {
    return row < tile.rows
               ? cells[tile.first + row * spacing.stride + plane * spacing.plane_size] & leftmost(tile.width)
               : 0;
}

// The cells of a row that are alive or dying.
INLINE Block occupied(global const Block* cells, Spacing spacing, Tile tile, int row) {
    Block any_plane = read_block(cells, spacing, tile, row, 0);
    for (int plane = 1; plane < spacing.planes; ++plane) {
        any_plane |= read_block(cells, spacing, tile, row, plane);
    }
    return any_plane;
}

INLINE uint word_of(Block block, int word) {
    return word < 2 ? (word == 0 ? block.x : block.y) : (word == 2 ? block.z : block.w);
}
