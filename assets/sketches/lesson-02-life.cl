// Lesson 2. Conway's Life. A cell is born with three living neighbours, and survives with two or three.
//
// Every cell must see the old generation while the new one is written, so there are two buffers.
//
// @param int side = 256 [8, 8192] log     Cells along each side. The edges wrap around.
// @param float density = 0.3 [0, 1] reset
//
// @buffer uchar cells[side, side]
// @buffer uchar next[side, side]
// @buffer float glow[side, side]
//
// @launch scatter [side, side] once
// @launch apply_rule [side, side]
// @launch keep [side * side]

kernel void scatter(Params p, uint seed, global uchar* cells) {
    const int i = get_global_id(1) * p.side + get_global_id(0);
    cells[i] = random_float(random_key(seed, i), 0) < p.density;
}

kernel void apply_rule(int side, global const uchar* cells, global uchar* next) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const int is_alive = cells[y * side + x];
    int neighbours = -is_alive;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            neighbours += cells[(y + dy + side) % side * side + (x + dx + side) % side];
        }
    }
    next[y * side + x] = neighbours == 3 || (is_alive && neighbours == 2);
}

// A launch ends before the next begins, which is the only way for all work-items to wait for each other.
kernel void keep(global const uchar* next, global uchar* cells, global float* glow) {
    const int i = get_global_id(0);
    cells[i] = next[i];
    glow[i] = fmax(0.96f * glow[i], next[i]);
}

float3 pixel(Sketch s, Params p) {
    const float2 place = s.position / 4;
    const int2 cell = min(convert_int2((place - floor(place)) * p.side), (int2)(p.side - 1));
    const int i = cell.y * p.side + cell.x;
    const float3 dead = (float3)(0.03f, 0.04f, 0.08f) + s.buffers.glow[i] * (float3)(0.3f, 0.12f, 0.5f);
    return s.buffers.cells[i] ? (float3)(1, 0.9f, 0.6f) : dead;
}

// The Life simulation packs 32 cells into a word, and counts for all of them at once: see kernels/life/.
