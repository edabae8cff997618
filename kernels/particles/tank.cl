// What colliding spheres and the liquid share: a box, and a uniform grid for finding neighbours.
//
// Before each step the particles are sorted by cell into `sorted_positions` and `sorted_velocities`; the step reads
// those and writes the state back in the same order. Cells run along X, so the 27 around a particle are nine runs.

#include "particles/particles.cl"

#define JITTER 0.08f // Of the spacing: a perfect lattice would balance for ever.

typedef struct {      // @host
    float4 low, high; // The corners of the box.
    float4 gravity;
    int4 cells;
    float cells_per_metre; // A cell is as wide as particles reach.
    float radius;
    float seconds;
    uint count;
} Tank;

INLINE int3 cell_of(const Tank* tank, float3 position) {
    return clamp(convert_int3((position - tank->low.xyz) * tank->cells_per_metre), (int3)0, tank->cells.xyz - 1);
}

// The top layer comes first, so that from above the spheres are drawn roughly front to back.
INLINE int key_of(const Tank* tank, int x, int y, int z) {
    return ((tank->cells.y - 1 - y) * tank->cells.z + z) * tank->cells.x + x;
}

typedef struct {
    uint first, end;
} Run;

#define RUNS 9

// Together the runs around a cell hold every particle within reach of any in it, and some that are further off.
INLINE Run run_near(const Tank* tank, global const uint* starts, int3 cell, int run) {
    const int y = cell.y + run / 3 - 1;
    const int z = cell.z + run % 3 - 1;
    if (y < 0 || z < 0 || y >= tank->cells.y || z >= tank->cells.z) {
        return (Run){0, 0};
    }
    return (Run){starts[key_of(tank, max(cell.x - 1, 0), y, z)],
                 starts[key_of(tank, min(cell.x + 2, tank->cells.x), y, z)]};
}

#define FOR_EACH_NEAR(other, cell, tank, starts)                                                                       \
    for (int run = 0; run < RUNS; ++run)                                                                               \
        for (uint other = run_near(tank, starts, cell, run).first, end = run_near(tank, starts, cell, run).end;        \
             other < end; ++other)

kernel void find_cells(Tank tank, global const float4* positions, global uint* keys) {
    FOR_EACH_OF_MINE(particle, tank.count) {
        const int3 cell = cell_of(&tank, positions[particle].xyz);
        keys[particle] = key_of(&tank, cell.x, cell.y, cell.z);
    }
}

kernel void gather_by_cell(uint count, global const uint* order, global const float4* positions,
                           global const float4* velocities, global float4* sorted_positions,
                           global float4* sorted_velocities) {
    FOR_EACH_OF_MINE(place, count) {
        sorted_positions[place] = positions[order[place]];
        sorted_velocities[place] = velocities[order[place]];
    }
}

// Semi-implicit Euler. A particle that would cross a wall stops at it, and keeps `bounce` of its speed into it.
// No particle may cross more than `longest_move` in a step, or it could pass through another.
INLINE Motion move_in_tank(const Tank* tank, Motion motion, float3 acceleration, float bounce, float longest_move) {
    motion.velocity += (acceleration + tank->gravity.xyz) * tank->seconds;
    const float move = native_sqrt(dot(motion.velocity, motion.velocity)) * tank->seconds;
    motion.velocity *= move > longest_move ? longest_move / move : 1;
    motion.position += motion.velocity * tank->seconds;

    const float3 low = tank->low.xyz + tank->radius;
    const float3 high = tank->high.xyz - tank->radius;
    const int3 hits = (motion.position < low & motion.velocity < 0) | (motion.position > high & motion.velocity > 0);
    motion.velocity = hits ? -bounce * motion.velocity : motion.velocity;
    motion.position = motion.position < low ? low : motion.position > high ? high : motion.position;
    return motion;
}

// Two particles at one place have no line between them, so their order in the arrays parts them.
INLINE float3 never_zero(float3 offset, uint own, uint other, float radius) {
    const float tiny = 1e-4f * radius;
    return dot(offset, offset) > tiny * tiny ? offset : (float3)(0.6f, 0.7f, 0.4f) * (own < other ? tiny : -tiny);
}

// A block of particles at rest, `block.x` by `block.y` to a layer, each a little off its place.
// velocities.w runs from 0 to 1 along the block.
kernel void stack_block(Tank tank, float4 corner, int2 block, float spacing, uint seed, global float4* positions,
                        global float4* velocities) {
    FOR_EACH_OF_MINE(particle, tank.count) {
        const float3 place = (float3)(particle % block.x, particle / (block.x * block.y), particle / block.x % block.y);
        const float3 jitter = (random_float3(random_key(seed, particle), 0) - 0.5f) * JITTER;
        positions[particle] = (float4)(corner.xyz + (place + 0.5f + jitter) * spacing, tank.radius);
        velocities[particle] = (float4)(0, 0, 0, (place.x + 0.5f) / block.x);
    }
}
