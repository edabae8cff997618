// Marching cubes into an indexed mesh, in three kernels with a scan before the last:
//
//   classify_samples   reads every sample once and leaves one bit of it
//   count_crossings    finds the words that the surface touches, and counts their vertices and triangles
//   emit_mesh          writes those where the scan of the tiles' counts says
//
// A tile is TILE consecutive words, and belongs to one work-group: GROUP work-items on a GPU, and one on a CPU.
// The surface touches few words, and few cells of those. So a group first lists what there is to do in local memory,
// and then shares out the list, which keeps every work-item busy and every store next to its neighbour's.
//
//   inside        a bit for each sample
//   touched       for each tile, TILE slots for the words that the surface touches; `touched_counts` are in use
//   runs          RUNS for each word, written only for the touched ones
//   tile_starts   each tile's number of vertices, then each tile's number of triangles; scanned as one array

#include "common/group_scan.cl"
#include "metaballs/cubes.cl"

#define WINDOW 1536 // Vertices or triangles that a group lists at a time.

#if DEVICE_IS_GPU

// Eight samples a work-item: a warp then reads one long stretch.
kernel void classify_samples(global const Sample8* restrict samples, Sample threshold, uint words,
                             global uchar* restrict inside) {
    const size_t item = get_global_id(0);
    if (item < (size_t)words * (WORD / 8)) {
        const int8 bits = convert_int8(samples[item] >= threshold) & (int8)(1, 2, 4, 8, 16, 32, 64, 128);
        const int4 merged = bits.lo | bits.hi;
        inside[item] = merged.x | merged.y | merged.z | merged.w;
    }
}

// Each work-item tests four words, a group's width apart. One scan, with a byte for each of the four, orders them.
uint list_touched_words(global const uint* inside, const Grid* grid, uint first_word, local ushort* list,
                        local uint* scratch) {
    const uint item = get_local_id(0);
    uint flags = 0;
    for (uint part = 0; part < TILE / GROUP; ++part) {
        const uint word = first_word + part * GROUP + item;
        flags |= (uint)(mixed_cells(load_corners(inside, grid, word)) != 0 & word < grid->words) << 8 * part;
    }
    uint totals;
    const uint before = group_exclusive_sum(flags, &totals, scratch, GROUP);
    uint count = 0;
    for (uint part = 0; part < TILE / GROUP; ++part) {
        if (flags >> 8 * part & 1) {
            list[count + (before >> 8 * part & 255)] = part * GROUP + item;
        }
        count += totals >> 8 * part & 255;
    }
    return count;
}

#define sum_before(value, total, scratch) group_exclusive_sum(value, total, scratch, GROUP)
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
    local uint scratch[GROUP];
    const uint tile = get_group_id(0);
    const uint count = list_touched_words(inside, &grid, tile * TILE, list, scratch);
    wait_for_group();

    uint vertices = 0;
    uint triangles = 0;
    for (uint first = 0; first < count; first += GROUP) {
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

// A listed vertex or triangle: its word in the tile, its bit, and its axis or its row of the case table.
uint make_job(uint word, uint bit, uint detail) {
    return (detail * TILE + word) * WORD + bit;
}

#define JOB_BIT(job) ((job) % WORD)
#define JOB_WORD(job) ((job) / WORD % TILE)
#define JOB_DETAIL(job) ((job) / (WORD * TILE))

// Lists the tile's vertices from number `window` on. Slots before the window wrap around, and so fail the test too.
void list_vertices(global const ushort* touched, uint count, global const Run* tile_runs, uint window,
                   local uint* jobs) {
    for (uint i = get_local_id(0); i < 3 * count; i += GROUP) {
        const uint word = touched[i / 3];
        const Run run = tile_runs[word * RUNS + i % 3];
        uint slot = run.y - window;
        for (uint edges = slot + WORD < WINDOW + WORD ? run.x : 0; edges != 0; edges &= edges - 1, ++slot) {
            if (slot < WINDOW) {
                jobs[slot] = make_job(word, lowest_bit(edges), i % 3);
            }
        }
    }
}

void list_triangles(global const ushort* touched, uint count, global const Run* tile_runs,
                    global const uint* tile_inside, const Grid* grid, global const CaseTable* table, uint window,
                    local uint* jobs) {
    const uint most = WORD * MOST_TRIANGLES;
    for (uint i = get_local_id(0); i < count; i += GROUP) {
        const uint word = touched[i];
        const Run run = tile_runs[word * RUNS + CELLS];
        const Corners corners = load_corners(tile_inside, grid, word);
        uint slot = run.y - window;
        for (uint cells = slot + most < WINDOW + most ? run.x : 0; cells != 0; cells &= cells - 1) {
            const uint bit = lowest_bit(cells);
            const uint cell_case = case_of(corners, bit);
            const uint triangles = table->triangle_counts[cell_case];
            for (uint k = 0; k < triangles; ++k, ++slot) {
                if (slot < WINDOW) {
                    jobs[slot] = make_job(word, bit, cell_case * MOST_TRIANGLES + k);
                }
            }
        }
    }
}

// Two groups for each tile: one writes its vertices and the other its triangles.
// `mesh_size` gets what the mesh needs. If that is more than `room`, nothing else is written.
kernel void emit_mesh(Grid grid, global const Sample* restrict samples, Sample threshold,
                      global const uint* restrict inside, global const CaseTable* restrict table,
                      global const ushort* restrict touched, global const uint* restrict touched_counts,
                      global const Run* restrict runs, global const uint* restrict tile_starts, uint2 room,
                      global Vertex* restrict vertices, global uint* restrict indices,
                      global uint2* restrict mesh_size) {
    local uint jobs[WINDOW];
    const uint tile = get_group_id(0) / 2;
    const bool writes_triangles = get_group_id(0) % 2;
    const uint2 needed = (uint2)(tile_starts[grid.tiles], tile_starts[2 * grid.tiles] - tile_starts[grid.tiles]);
    if (get_global_id(0) == 0) {
        *mesh_size = needed;
    }
    const uint share = writes_triangles ? grid.tiles + tile : tile;
    const uint total = tile_starts[share + 1] - tile_starts[share];
    const uint start = tile_starts[share] - (writes_triangles ? needed.x : 0);
    const uint count = touched_counts[tile];
    if (needed.x > room.x || needed.y > room.y || (ulong)start + total > (writes_triangles ? room.y : room.x)) {
        return;
    }

    const uint first_word = tile * TILE;
    global const Run* tile_runs = runs + first_word * RUNS;
    for (uint window = 0; window < total; window += WINDOW) {
        const uint listed = min(total - window, (uint)WINDOW);
        wait_for_group();
        if (writes_triangles) {
            list_triangles(touched + first_word, count, tile_runs, inside + first_word, &grid, table, window, jobs);
        } else {
            list_vertices(touched + first_word, count, tile_runs, window, jobs);
        }
        wait_for_group();
        if (writes_triangles) {
            global uint* out = indices + 3 * (size_t)(start + window);
#pragma unroll 3
            for (uint i = get_local_id(0); i < 3 * listed; i += GROUP) {
                const uint job = jobs[i / 3];
                out[i] = vertex_number(runs, tile_starts, &grid, first_word + JOB_WORD(job), JOB_BIT(job),
                                       table->edges[JOB_DETAIL(job)][i % 3]);
            }
        } else {
            for (uint i = get_local_id(0); i < listed; i += GROUP) {
                const uint job = jobs[i];
                vertices[start + window + i] =
                    place_vertex(samples, &grid, threshold, first_word + JOB_WORD(job), JOB_BIT(job), JOB_DETAIL(job));
            }
        }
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
