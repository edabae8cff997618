// Everything that is done to cells besides stepping and showing them: filling, counting, moving and copying tiles.
// Neighbouring work-items take the same row of neighbouring tiles, which lie side by side in memory.

#include "common/random.cl"
#include "life/cells.cl"

#define SQUARE 16 // The side of the squares whose populations are kept for the view.

// Cells of `size` from the origin are alive with a chance of `chance` in 65536.
kernel void fill_soup(global Block* cells, Spacing spacing, global const Tile* tiles, int count, int2 size, uint chance,
                      uint seed) {
    const int row = get_global_id(1);
    if (get_global_id(0) >= count || row >= tiles[get_global_id(0)].rows) {
        return;
    }
    const Tile tile = tiles[get_global_id(0)];
    const int y = tile.y * TILE + row;
    const uint key = random_key(random_key(seed, y), tile.x);

    // From the chance's lowest digit up, OR with fair bits puts a 1 before the digits so far, and AND puts a 0.
    Block block = chance >> 16 ? ~0u : 0;
    for (int digit = 31 - (int)clz(chance & -chance); digit >= 0 && digit < 16; ++digit) {
        const uint4 draws = key + (4 * digit + (uint4)(1, 2, 3, 4)) * 0x9e3779b9u;
        const Block fair = (Block)(hash(draws.x), hash(draws.y), hash(draws.z), hash(draws.w));
        block = chance >> digit & 1 ? block | fair : block & fair;
    }
    const bool is_inside = tile.x >= 0 && y >= 0 && y < size.y; // PoCL 6.0 aborts if this chooses the block.
    cells[tile.first + row * spacing.stride] = block & leftmost(is_inside ? size.x - tile.x * TILE : 0);
}

// Counts the eight squares across one band of a tile. A square's columns are one nibble of each word.
kernel void count_squares(global const Block* cells, Spacing spacing, global const Tile* tiles, int count,
                          global ushort8* squares) {
    if (get_global_id(0) >= count) {
        return;
    }
    const Tile tile = tiles[get_global_id(0)];
    const int band = get_global_id(1);
    uint4 even = 0, odd = 0; // A byte for each square.
    for (int row = band * SQUARE; row < (band + 1) * SQUARE; ++row) {
        const Block block = occupied(cells, spacing, tile, row);
        const uint4 pairs = block - (block >> 1 & 0x55555555u);
        const uint4 nibbles = (pairs & 0x33333333u) + (pairs >> 2 & 0x33333333u);
        even += nibbles & 0x0f0f0f0fu;
        odd += nibbles >> 4 & 0x0f0f0f0fu;
    }
    ushort8 counts;
    counts.even = convert_ushort4(as_uchar4(even.x + even.y)) + convert_ushort4(as_uchar4(even.z + even.w));
    counts.odd = convert_ushort4(as_uchar4(odd.x + odd.y)) + convert_ushort4(as_uchar4(odd.z + odd.w));
    squares[get_global_id(0) * (TILE / SQUARE) + band] = counts;
}

kernel void count_tiles(global const ushort8* squares, int count, global ushort* populations) {
    if (get_global_id(0) < count) {
        ushort8 sums = 0;
        for (int band = 0; band < TILE / SQUARE; ++band) {
            sums += squares[get_global_id(0) * (TILE / SQUARE) + band];
        }
        const ushort4 halves = sums.lo + sums.hi;
        populations[get_global_id(0)] = halves.x + halves.y + halves.z + halves.w;
    }
}

// Each tile of the new layout comes from the top block that `sources` gives, or is empty.
kernel void move_tiles(global const Block* from, Spacing from_spacing, global const uint* sources, global Block* to,
                       Spacing spacing, global const Tile* tiles, int count) {
    if (get_global_id(0) >= count) {
        return;
    }
    const uint source = sources[get_global_id(0)];
    const int row = get_global_id(1);
    for (int plane = 0; plane < spacing.planes; ++plane) {
        to[tiles[get_global_id(0)].first + row * spacing.stride + plane * spacing.plane_size] =
            source != NOWHERE ? from[source + row * from_spacing.stride + plane * from_spacing.plane_size] : 0;
    }
}

// Moves bit 4i + j of each word to bit 8j + i, by swapping pairs of the binary digits of each bit's position.
uint4 swap_bits(uint4 words, uint mask, int distance) {
    const uint4 differ = (words ^ words >> distance) & mask;
    return words ^ differ ^ differ << distance;
}

uint4 transpose_bytes(uint4 words) {
    return as_uint4(as_uchar16(words).s048c159d26ae37bf);
}

// The host has a row's cells in order: column c is bit c % 32 of word c / 32.
Block deal(uint4 row) {
    row = swap_bits(swap_bits(row, 0x22222222u, 1), 0x0a0a0a0au, 3);
    return transpose_bytes(swap_bits(swap_bits(row, 0x00cc00ccu, 6), 0x0000f0f0u, 12));
}

uint4 undeal(Block block) {
    block = swap_bits(swap_bits(transpose_bytes(block), 0x0000f0f0u, 12), 0x00cc00ccu, 6);
    return swap_bits(swap_bits(block, 0x0a0a0a0au, 3), 0x22222222u, 1);
}

// Copies some tiles from or to `rows`, which holds them one after another as the host does.
kernel void exchange_tiles(global Block* cells, Spacing spacing, global const Tile* tiles, int count,
                           global uint4* rows, int to_host) {
    if (get_global_id(0) >= count) {
        return;
    }
    const Tile tile = tiles[get_global_id(0)];
    const int row = get_global_id(1);
    for (int plane = 0; plane < spacing.planes; ++plane) {
        const uint index = tile.first + row * spacing.stride + plane * spacing.plane_size;
        global uint4* in_order = rows + (get_global_id(0) * spacing.planes + plane) * TILE + row;
        if (to_host) {
            *in_order = undeal(read_block(cells, spacing, tile, row, plane));
        } else if (row < tile.rows) {
            cells[index] = deal(*in_order) & leftmost(tile.width);
        }
    }
}

// The 128 cells that start `shift` columns into `left` and run on into `right`.
Block slide(Block left, Block right, int shift) {
    uint words[4];
    for (int word = 0; word < 4; ++word) {
        const int source = (word + shift) % 4;
        words[word] = upsample(word_of(right, source), word_of(left, source)) >> (word + shift) / 4;
    }
    return vload4(0, words);
}

// On a torus whose width is not a whole number of blocks, a row's ends do not meet. This continues each row with
// a copy of its start, and puts a copy of its end in the block before it.
kernel void join_ends(global Block* cells, Spacing spacing, int width, int height) {
    if (get_global_id(0) >= height) {
        return;
    }
    global Block* row = cells + get_global_id(1) * spacing.plane_size + get_global_id(0) * spacing.stride + 1;
    const int last = width / TILE;
    const int used = width % TILE;
    const Block start = row[0] & leftmost(width);
    const Block end = row[last] & leftmost(used);
    row[-1] = slide(last > 0 ? row[last - 1] : 0, end, used);
    row[last] = end | slide(0, start, TILE - used);
    row[last + 1] = slide(start, 0, TILE - used);
}
