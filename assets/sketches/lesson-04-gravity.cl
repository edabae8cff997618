// Lesson 4. Every body pulls on every other. The plain kernel fetches each body from global memory n times. In the
// tiled one, a work-group fetches 64 bodies together into local memory, and all its work-items read them there.
// The profiler (F2) shows both times.
//
// @param int n = 1024 [64, 262144] log gpu=16384 small=4096   Bodies.
//
// @buffer float4 bodies[n]
// @buffer float4 velocities[n]
// @buffer float4 plain[n]
// @buffer float4 tiled[n]
// @buffer uint light[256, 256]
//
// @launch scatter [n] once
// @launch pull_plain [n] pulls=plain
// @launch pull_tiled [n] group=[64] pulls=tiled
// @launch fade [256 * 256]
// @launch advance [n] pulls=tiled
// @check tiled == plain tolerance=1e-4

#define TILE 64

// A spinning disc. A body's w is its mass.
kernel void scatter(int n, uint seed, global float4* bodies, global float4* velocities) {
    const int i = get_global_id(0);
    const uint key = random_key(seed, i);
    const float radius = 0.7f * sqrt(random_float(key, 0));
    const float turn = 2 * random_float(key, 1);
    bodies[i] = (float4)(radius * cospi(turn), radius * sinpi(turn), 0.04f * random_float(key, 2), 1.0f / n);
    velocities[i] = 1.6f * radius * (float4)(-sinpi(turn), cospi(turn), 0, 0);
}

// The 0.005 softens close passes, and makes a body's pull on itself 0.
float3 pull_of(float4 other, float3 here) {
    const float3 way = other.xyz - here;
    const float nearness = rsqrt(dot(way, way) + 0.005f);
    return way * (other.w * nearness * nearness * nearness);
}

kernel void pull_plain(int n, global const float4* bodies, global float4* pulls) {
    const int i = get_global_id(0);
    float3 pull = 0;
    for (int other = 0; other < n; ++other) {
        pull += pull_of(bodies[other], bodies[i].xyz);
    }
    pulls[i] = (float4)(pull, 0);
}

// The launch is rounded up to whole groups. Spare work-items must still reach every barrier, so they cannot return.
kernel void pull_tiled(int n, global const float4* bodies, global float4* pulls) {
    local float4 tile[TILE];
    const int i = get_global_id(0);
    const int mine = get_local_id(0);
    const float3 here = bodies[min(i, n - 1)].xyz;
    float3 pull = 0;
    for (int first = 0; first < n; first += TILE) {
        tile[mine] = first + mine < n ? bodies[first + mine] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); // The tile is full.
        for (int other = 0; other < TILE; ++other) {
            pull += pull_of(tile[other], here);
        }
        barrier(CLK_LOCAL_MEM_FENCE); // All have read it.
    }
    if (i < n) {
        pulls[i] = (float4)(pull, 0);
    }
}

kernel void fade(global uint* light) {
    light[get_global_id(0)] = light[get_global_id(0)] / 8 * 7;
}

kernel void advance(int n, global const float4* pulls, global float4* velocities, global float4* bodies,
                    global uint* light) {
    const int i = get_global_id(0);
    velocities[i] += 0.005f * pulls[i];
    bodies[i] += 0.005f * velocities[i];
    const int2 at = convert_int2_sat(128 + 128 * bodies[i].xy);
    if (all(at >= 0) && all(at < 256)) {
        atomic_add(light + at.y * 256 + at.x, (1 << 26) / n); // Two bodies may share a cell.
    }
}

float3 pixel(Sketch s, Params p) {
    const int2 at = convert_int2_sat(floor(128 + 128 * s.position));
    const float light = all(at >= 0) && all(at < 256) ? s.buffers.light[at.y * 256 + at.x] / 6e4f : 0;
    return (float3)(0.02f, 0.02f, 0.05f) + 1 - exp(-light * (float3)(0.5f, 0.8f, 1.6f));
}

// The Particles simulation works out each pair only once, for both bodies: see kernels/particles/gravity.cl.
