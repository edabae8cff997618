// Marching cubes into an indexed mesh, in three kernels with a scan before the last (stream compaction):
//
//   classify_samples   reads every sample once and leaves one bit of it
//   count_crossings    finds the words that the surface touches, and counts their vertices and triangles
//   emit_mesh          writes those where the scan of the tiles' counts says
//
// A tile is TILE consecutive words, and belongs to one work-group, which on a CPU is a single work-item.
// The surface touches few words, and few cells of those. So a group first lists what there is to do in local memory,
// and then shares out the list, which keeps every work-item busy and every store next to its neighbour's.
//
//   inside        a bit for each sample
//   touched       for each tile, TILE slots for the words that the surface touches; `touched_counts` are in use
//   runs          RUNS for each word, written only for the touched ones
//   tile_starts   each tile's number of vertices, then each tile's number of triangles; scanned as one array

#include "common/group_scan.cl"
#include "metaballs/cubes.cl"

// How many vertices and triangles a group lists at a time.
#define VERTEX_WINDOW 1280
#define TRIANGLE_WINDOW 2560
#define TRIANGLE_SLACK (WORD * MOST_TRIANGLES)

#if DEVICE_IS_GPU

#define SAMPLES_IN_UINT (sizeof(uint) / sizeof(Sample))

// Marked as read once, so that the samples do not push the bits and the runs out of the cache on their way through.
uint4 load_in_passing(global const uint4* from) {
#if DEVICE_HAS_PTX
    uint x, y, z, w;
    asm("ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : "l"(from));
    return (uint4)(x, y, z, w);
#else
    return *from;
#endif
}

// 32 bytes of samples a work-item, so that a warp reads one long stretch. Their bits are a word or a part of one.
kernel void classify_samples(global const uint4* restrict samples, Sample threshold, uint words,
                             global uint* restrict inside) {
    const size_t item = get_global_id(0);
    if (item >= words * sizeof(Sample)) {
        return;
    }
    uint packed[8];
    vstore4(load_in_passing(samples + 2 * item), 0, packed);
    vstore4(load_in_passing(samples + 2 * item + 1), 1, packed);
    uint bits = 0;
#pragma unroll
    for (uint i = 0; i < 8 * SAMPLES_IN_UINT; ++i) {
        const union {
            uint whole;
            Sample first;
        } sample = {packed[i / SAMPLES_IN_UINT] >> i % SAMPLES_IN_UINT * 8 * sizeof(Sample)};
        bits |= sample.first >= threshold ? 1u << i : 0;
    }
    if (sizeof(Sample) == 1) {
        inside[item] = bits;
    } else if (sizeof(Sample) == 2) {
        ((global ushort*)inside)[item] = bits;
    } else {
        ((global uchar*)inside)[item] = bits;
    }
}

#define PARTS (TILE / COUNT_GROUP)
#define PART_BITS (32 / PARTS)
#define PART_OF(packed, part) ((packed) >> PART_BITS * (part) & ((1 << PART_BITS) - 1))

// Each work-item tests PARTS words, a group's width apart. One scan, with some bits for each part, orders them.
uint list_touched_words(global const uint* inside, const Grid* grid, uint first_word, local ushort* list,
                        local uint* scratch) {
    const uint item = get_local_id(0);
    uint flags = 0;
    for (uint part = 0; part < PARTS; ++part) {
        const uint word = first_word + part * COUNT_GROUP + item;
        flags |= (uint)(mixed_cells(load_corners(inside, grid, word)) != 0 & word < grid->words) << PART_BITS * part;
    }
    uint totals;
    const uint before = group_exclusive_sum(flags, &totals, scratch, COUNT_GROUP);
    uint count = 0;
    for (uint part = 0; part < PARTS; ++part) {
        if (PART_OF(flags, part)) {
            list[count + PART_OF(before, part)] = part * COUNT_GROUP + item;
        }
        count += PART_OF(totals, part);
    }
    return count;
}

#define sum_before(value, total, scratch) group_exclusive_sum(value, total, scratch, COUNT_GROUP)
#define wait_for_group() barrier(CLK_LOCAL_MEM_FENCE)

#else

// A tile a work-item.
kernel void classify_samples(global const Sample8* restrict samples, Sample threshold, uint words,
                             global uint* restrict inside) {
    const size_t first = get_global_id(0) * TILE;
    const size_t end = min(first + TILE, (size_t)words);
    for (size_t word = first; word < end; ++word) {
        uint8 bits = 0;
#pragma unroll
        for (uint part = 0; part < WORD / 8; ++part) {
            const int8 is_inside = convert_int8(samples[word * (WORD / 8) + part] >= threshold);
            bits |= as_uint8(is_inside) & (uint8)(1, 2, 4, 8, 16, 32, 64, 128) << 8 * part;
        }
        const uint4 merged = bits.lo | bits.hi;
        inside[word] = merged.x | merged.y | merged.z | merged.w;
    }
}

uint list_touched_words(global const uint* inside, const Grid* grid, uint first_word, local ushort* list,
                        local uint* scratch) {
    uint mixed[TILE]; // Kept apart from the listing, so that the compiler can test many words at once.
    global const uint* tile = inside + first_word;
    for (size_t word = 0; word < TILE; ++word) {
        mixed[word] = mixed_cells(load_corners(tile + word, grid, 0));
    }
    uint count = 0;
    for (uint word = 0; word < min((uint)TILE, grid->words - first_word); ++word) {
        list[count] = word;
        count += mixed[word] != 0;
    }
    return count;
}

#define sum_before(value, total, scratch) (*(total) = (value), 0)
#define wait_for_group()

#endif

// Caps the surface: with the outermost samples outside, it has to close before it reaches them.
kernel void clear_rim(Grid grid, global uint* inside) {
    const int row = get_global_id(0);
    if (row >= grid.size.y * grid.size.z) {
        return;
    }
    global uint* words = inside + (size_t)row * grid.row_words;
    const int y = row % grid.size.y;
    const int z = row / grid.size.y;
    if (y == 0 || z == 0 || y == grid.size.y - 1 || z == grid.size.z - 1) {
        for (uint word = 0; word < grid.row_words; ++word) {
            words[word] = 0;
        }
    } else {
        words[0] &= ~1u;
        words[grid.row_words - 1] &= lowest_bits((grid.size.x - 1) % WORD);
    }
}

kernel void count_crossings(Grid grid, global const uint* restrict inside, global const CaseTable* restrict table,
                            global ushort* restrict touched, global uint* restrict touched_counts,
                            global uint8* restrict runs, global uint* restrict tile_starts) {
    local ushort list[TILE];
    local uint scratch[COUNT_GROUP];
    const uint tile = grid.tiles - 1 - get_group_id(0); // The bits written last are the ones still in the cache.
    const uint count = list_touched_words(inside, &grid, tile * TILE, list, scratch);
    wait_for_group();

    uint vertices = 0;
    uint triangles = 0;
    for (uint first = 0; first < count; first += COUNT_GROUP) {
        const uint slot = first + get_local_id(0);
        uint word = tile * TILE;
        uint4 masks = 0;
        uint own_triangles = 0;
        if (slot < count) {
            word += list[slot];
            const Corners corners = load_corners(inside, &grid, word);
            masks = crossings(corners, &grid, word);
            own_triangles = count_triangles(corners, masks.w, table);
        }
        // Both counts fit in 16 bits, so one scan does for the two.
        const uint3 edges = (uint3)(popcount(masks.x), popcount(masks.y), popcount(masks.z));
        uint total;
        const uint before = sum_before(edges.x + edges.y + edges.z + (own_triangles << 16), &total, scratch);
        if (slot < count) {
            const uint vertex = vertices + (before & 0xffff);
            touched[tile * TILE + slot] = list[slot];
            runs[word] = (uint8)(masks.x, vertex, masks.y, vertex + edges.x, masks.z, vertex + edges.x + edges.y,
                                 masks.w, triangles + (before >> 16));
        }
        vertices += total & 0xffff;
        triangles += total >> 16;
    }
    if (get_local_id(0) == 0) {
        touched_counts[tile] = count;
        tile_starts[tile] = vertices;
        tile_starts[grid.tiles + tile] = triangles;
    }
}

// The numbers of a tile's first vertex and first triangle. The scan has added all the vertices to the second.
uint2 start_of_tile(global const uint* tile_starts, const Grid* grid, uint tile) {
    return (uint2)(tile_starts[tile], tile_starts[grid->tiles + tile] - tile_starts[grid->tiles]);
}

// A listed vertex or triangle: its word in the tile, its bit, and its axis or its row of the case table.
uint make_job(uint word, uint bit, uint detail) {
    return (detail * TILE + word) * WORD + bit;
}

#define JOB_BIT(job) ((job) % WORD)
#define JOB_WORD(job) ((job) / WORD % TILE)
#define JOB_DETAIL(job) ((job) / (WORD * TILE))

// Lists a run's vertices. One that overlaps the window at all is listed whole, into the slack on either side.
void list_vertices(uint word, uint axis, Run run, uint first, local ushort* jobs) {
    int slot = run.y - first;
    for (uint edges = slot > -WORD && slot < VERTEX_WINDOW ? run.x : 0; edges != 0; edges &= edges - 1) {
        jobs[slot++] = make_job(word, lowest_bit(edges), axis);
    }
}

void list_triangles(uint word, Corners corners, Run run, global const CaseTable* table, uint first, local uint* jobs) {
    int slot = run.y - first;
    for (uint cells = slot > -TRIANGLE_SLACK && slot < TRIANGLE_WINDOW ? run.x : 0; cells != 0; cells &= cells - 1) {
        const uint bit = lowest_bit(cells);
        const uint cell_case = case_of(corners, bit);
        const uint triangles = table->triangle_counts[cell_case];
#pragma unroll
        for (int k = 0; k < MOST_TRIANGLES; ++k) {
            // A lone work-item may write too many, which spares it a branch: the next cell overwrites them.
            if (k < triangles || EMIT_GROUP == 1) {
                jobs[slot + k] = make_job(word, bit, cell_case * MOST_TRIANGLES) + make_job(0, 0, k);
            }
        }
        slot += triangles;
    }
}

// Writes nothing if the mesh has more vertices or triangles than there is `room` for.
kernel void emit_mesh(Grid grid, global const Sample* restrict samples, Sample threshold,
                      global const uint* restrict inside, global const CaseTable* restrict table,
                      global const ushort* restrict touched, global const uint* restrict touched_counts,
                      global const uint8* restrict runs, global const uint* restrict tile_starts, uint2 room,
                      global Vertex* restrict vertices, global uint* restrict indices) {
    local ushort vertex_jobs[WORD + VERTEX_WINDOW + WORD];
    local uint triangle_jobs[TRIANGLE_SLACK + TRIANGLE_WINDOW + TRIANGLE_SLACK];
    const uint tile = get_group_id(0);
    const uint item = get_local_id(0);
    const uint count = touched_counts[tile];
    const uint2 needed = start_of_tile(tile_starts, &grid, grid.tiles);
    const uint2 end = start_of_tile(tile_starts, &grid, tile + 1);
    const uint2 start = start_of_tile(tile_starts, &grid, tile);
    // A scan that has wrapped around, which the host refuses afterwards, must not lead outside the buffers either.
    if (count == 0 || any(needed > room || end > room || start > end)) {
        return;
    }

    const uint first_word = tile * TILE;
    const uint2 total = end - start;
    for (uint2 first = 0; first.x < total.x || first.y < total.y; first += (uint2)(VERTEX_WINDOW, TRIANGLE_WINDOW)) {
        for (uint i = item; i < count; i += EMIT_GROUP) {
            const uint word = touched[first_word + i];
            const uint8 own = runs[first_word + word];
            const Corners corners = load_corners(inside, &grid, first_word + word);
            list_vertices(word, 0, own.s01, first.x, vertex_jobs + WORD);
            list_vertices(word, 1, own.s23, first.x, vertex_jobs + WORD);
            list_vertices(word, 2, own.s45, first.x, vertex_jobs + WORD);
            list_triangles(word, corners, own.s67, table, first.y, triangle_jobs + TRIANGLE_SLACK);
        }
        wait_for_group();

        for (uint i = first.x + item; i < min(total.x, first.x + VERTEX_WINDOW); i += EMIT_GROUP) {
            const uint job = vertex_jobs[WORD + i - first.x];
            vertices[start.x + i] =
                place_vertex(samples, &grid, threshold, first_word + JOB_WORD(job), JOB_BIT(job), JOB_DETAIL(job));
        }
        // From the other end, so that the work-items that had the fewest vertices take the most triangles.
        for (uint i = first.y + EMIT_GROUP - 1 - item; i < min(total.y, first.y + TRIANGLE_WINDOW); i += EMIT_GROUP) {
            const uint job = triangle_jobs[TRIANGLE_SLACK + i - first.y];
            const uint3 triangle =
                number_vertices((global const Run*)runs, tile_starts, &grid, first_word + JOB_WORD(job), JOB_BIT(job),
                                table->edges[JOB_DETAIL(job)]);
            vstore3(triangle, start.y + i, indices);
        }
        wait_for_group();
    }
}

// Into the plain arrays of an export.
kernel void unpack_vertices(global const Vertex* vertices, uint count, global float* positions, global float* normals) {
    const size_t i = get_global_id(0);
    if (i < count) {
        vstore3(vertices[i].xyz, i, positions);
        vstore3(unpack_normal(vertices[i].w), i, normals);
    }
}
