// All-pairs gravity between equal bodies, advanced by the leapfrog: half a kick, a drift, new pulls, half a kick.
//
// Each pair is worked out once and pulls both ways, in a systolic ring. The bodies are cut into tiles, and a team takes
// one pair of tiles: each lane keeps OWN bodies of the first tile in registers, while the second tile's bodies pass
// from lane to lane with their running sums. A team is a warp on a GPU, and one work-item's float8 on a CPU.
// Teams add their sums to `pulls` in 64-bit fixed point, so the result does not depend on their order.
//
// `places` is the positions as three planes of `padded` floats, filled up with bodies too far away to pull.
// velocities.w is a body's place along the colour gradient.

#include "common/atomics.cl"
#include "common/shuffle.cl"
#include "particles/particles.cl"

#define TILE (TEAM * OWN)
#define FAR_AWAY 1e17f
#define FIXED_ONE 0x1p28f // Leaves room for a million neighbours at the least softening.

#if DEVICE_IS_GPU
typedef float Lanes;
#else
typedef float8 Lanes;
#endif

typedef struct {
    Lanes x, y, z;
} Triple;

#if DEVICE_IS_GPU

#define LANE get_local_id(0)
#define LOAD(floats) ((floats)[LANE])

// The value that the next lane has. Calls take turns at two tables, so that each one's barrier guards the other's.
// Unless the table is volatile, PoCL 7.1 reads it again after later barriers.
INLINE Triple pass_on(Triple value, volatile local float4* table) {
    if (can_shuffle(TEAM)) {
#define FROM_NEXT(part) as_float(from_item(as_uint(part), (LANE + 1) % TEAM))
        return (Triple){FROM_NEXT(value.x), FROM_NEXT(value.y), FROM_NEXT(value.z)};
    }
    table[LANE] = (float4)(value.x, value.y, value.z, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    const float4 next = table[(LANE + 1) % TEAM];
    return (Triple){next.x, next.y, next.z};
}

void deposit(global long* sums, float sum) {
    add_to_sum((global ulong*)sums + LANE, (long)(sum * FIXED_ONE));
}

#else

#define LOAD(floats) vload8(0, floats)

INLINE Triple pass_on(Triple value, local float4* table) {
    return (Triple){value.x.s12345670, value.y.s12345670, value.z.s12345670};
}

void deposit(global long* sums, float8 sum) {
    float each[TEAM];
    vstore8(sum * FIXED_ONE, 0, each);
    for (int lane = 0; lane < TEAM; ++lane) {
        add_to_sum((global ulong*)sums + lane, (long)each[lane]);
    }
}

#endif

INLINE Triple load_places(global const float* places, uint padded, uint first) {
    return (Triple){LOAD(places + first), LOAD(places + padded + first), LOAD(places + 2 * padded + first)};
}

INLINE void deposit_pulls(global long* pulls, uint padded, uint first, Triple sum) {
    deposit(pulls + first, sum.x);
    deposit(pulls + padded + first, sum.y);
    deposit(pulls + 2 * padded + first, sum.z);
}

// Fifteen instructions for two interactions.
INLINE void attract(Triple a, Triple b, float softening_squared, Triple* on_a, Triple* on_b) {
    const Triple d = {b.x - a.x, b.y - a.y, b.z - a.z};
    const Lanes nearness = rsqrt(d.x * d.x + (d.y * d.y + (d.z * d.z + softening_squared)));
    const Lanes factor = nearness * nearness * nearness;
    *on_a = (Triple){on_a->x + d.x * factor, on_a->y + d.y * factor, on_a->z + d.z * factor};
    *on_b = (Triple){on_b->x - d.x * factor, on_b->y - d.y * factor, on_b->z - d.z * factor};
}

// Tile t meets the tiles t to t + tiles / 2, around the ring, which covers each pair once if `tiles` is odd.
// That is a row of `rounds` rounds of TEAM passing bodies, and each team takes `share` rounds of one row.
kernel void sum_pulls(global const float* places, uint padded, float softening_squared, uint first_tile, uint rounds,
                      uint share, global long* pulls) {
    local float4 tables[2][TEAM];
    const uint first_own = (first_tile + get_group_id(1)) * TILE;
    Triple own[OWN];
    Triple on_own[OWN];
    UNROLLED for (int k = 0; k < OWN; ++k) {
        own[k] = load_places(places, padded, first_own + k * TEAM);
        on_own[k] = (Triple){0, 0, 0};
    }

    for (uint round = get_group_id(0) * share, end = min(round + share, rounds); round < end; ++round) {
        const uint first_passing = (first_own + round * TEAM) % padded;
        Triple passing = load_places(places, padded, first_passing);
        Triple on_passing = {0, 0, 0};
#pragma unroll 4
        for (int turn = 0; turn < TEAM; ++turn) {
            const Triple next_passing = pass_on(passing, tables[0]);
            UNROLLED for (int k = 0; k < OWN; ++k) {
                attract(own[k], passing, softening_squared, &on_own[k], &on_passing);
            }
            passing = next_passing;
            on_passing = pass_on(on_passing, tables[1]);
        }
        if (round >= OWN) { // Within the team's own tile, each pair comes up twice.
            deposit_pulls(pulls, padded, first_passing, on_passing);
        }
    }
    UNROLLED for (int k = 0; k < OWN; ++k) {
        deposit_pulls(pulls, padded, first_own + k * TEAM, on_own[k]);
    }
}

float3 pull_on(global const long* pulls, uint padded, uint body) {
    return (float3)(pulls[body], pulls[padded + body], pulls[2 * padded + body]) / FIXED_ONE;
}

// `kick` is a body's mass times half the time step. This also readies `places` and `pulls` for sum_pulls.
kernel void kick_and_drift(global float4* positions, global float4* velocities, uint count, float kick, float seconds,
                           global float* places, global long* pulls, uint padded) {
    FOR_EACH_OF_MINE(body, padded) {
        float3 place = FAR_AWAY;
        if (body < count) {
            const float3 velocity = velocities[body].xyz + pull_on(pulls, padded, body) * kick;
            place = positions[body].xyz + velocity * seconds;
            velocities[body].xyz = velocity;
            positions[body].xyz = place;
        }
        places[body] = place.x;
        places[padded + body] = place.y;
        places[2 * padded + body] = place.z;
        pulls[body] = pulls[padded + body] = pulls[2 * padded + body] = 0;
    }
}

kernel void kick_and_paint(Params params, global const uint* gradient, global float4* positions,
                           global float4* velocities, global uint* colors, uint count, float kick,
                           global const long* pulls, uint padded) {
    FOR_EACH_OF_MINE(body, count) {
        velocities[body].xyz += pull_on(pulls, padded, body) * kick;
        positions[body].w = params.radius;
        colors[body] = shade(gradient, velocities[body].w);
    }
}

// For each of TEAM bodies from a team's first: the sum of 1 / distance over all the others.
kernel void sum_nearness(global const float* places, uint count, uint padded, float softening_squared, uint first_team,
                         global float* sums) {
    const uint first = (first_team + get_group_id(0)) * TEAM;
    const Triple own = load_places(places, padded, first);
    Lanes total = -rsqrt((Lanes)softening_squared); // The loop counts each body itself.
    for (uint start = 0; start < count; start += TILE) {
        Lanes part = 0; // Summing in two levels keeps rounding far below the drift that is being measured.
#pragma unroll 8
        for (uint other = start; other < start + TILE; ++other) {
            const Triple d = {places[other] - own.x, places[padded + other] - own.y,
                              places[2 * padded + other] - own.z};
            part += rsqrt(d.x * d.x + (d.y * d.y + (d.z * d.z + softening_squared)));
        }
        total += part;
    }
#if DEVICE_IS_GPU
    sums[first + LANE] = total;
#else
    vstore8(total, 0, sums + first);
#endif
}
