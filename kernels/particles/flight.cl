// One step of an emitter's particle: forces, then a move that is exact under gravity alone, then the obstacles.

#include "particles/particles.cl"

#define SOFTENING 0.25f // Square metres; keeps the pull finite on an attractor.
#define CEILING 5.6f    // Of the whirlwind, in metres.

// Curl noise as a sum of waves, one to a lane. Each pushes at right angles to its own direction of travel, so the
// sum is the curl of a random potential: it swirls particles without bunching them.
typedef struct {                           // @host
    float16 wave_x, wave_y, wave_z, phase; // In turns.
    float16 push_x, push_y, push_z;
} Eddies;

// Smooth, with a period of 1, and much cheaper than a cosine. Any shape keeps the flow free of divergence.
INLINE float16 wave(float16 turns) {
    const float16 nearest = (turns + ROUNDER) - ROUNDER;
    const float16 triangle = 4 * fabs(turns - nearest) - 1;
    return triangle * (1.5f - 0.5f * triangle * triangle);
}

INLINE float weighted_sum(float16 heights, float16 weights) {
    const float8 eight = heights.lo * weights.lo + heights.hi * weights.hi;
    const float4 four = eight.lo + eight.hi;
    const float2 two = four.lo + four.hi;
    return two.x + two.y;
}

INLINE float3 curl_noise(const Eddies* eddies, float3 at) {
    const float16 heights = wave(eddies->phase + eddies->wave_x * at.x + eddies->wave_y * at.y + eddies->wave_z * at.z);
    return (float3)(weighted_sum(heights, eddies->push_x), weighted_sum(heights, eddies->push_y),
                    weighted_sum(heights, eddies->push_z));
}

// Air is drawn in along the floor, and circles up a funnel that sways and then spreads out under CEILING.
INLINE float3 whirlwind(const Eddies* eddies, float3 at, float speed) {
    const float y = at.y < 0 ? 0 : at.y < CEILING - 0.3f ? at.y : CEILING - 0.3f;
    const float nearness_of_top = native_recip(CEILING - y);
    const float funnel = 0.03f + 0.03f * y + 0.75f * nearness_of_top;
    const float flare = 0.03f + 0.75f * nearness_of_top * nearness_of_top;

    // A wave in x and one in z, and the same a quarter of a turn on, which are their slopes.
    const float4 turns =
        2 * eddies->phase.s0101 + (float4)(0.16f, 0.12f, 0.16f, 0.12f) * y + (float4)(0, 0, 0.25f, 0.25f);
    const float4 sway = wave((float16)(turns, turns, turns, turns)).lo.lo * 0.45f;
    const float2 lean = sway.hi * (2 * M_PI_F * (float2)(0.16f, 0.12f));

    const float2 across = (at.xz - sway.lo) / funnel;
    const float nearness = native_recip(1 + dot(across, across)); // A half on the funnel.
    const float room = CEILING - 0.2f - at.y;
    const float rise = 0.8f * native_sqrt(nearness) * (room < 0 ? 0 : room < 1.5f ? room / 1.5f : 1) * fabs(speed);
    const float suction = (0.9f + native_recip(1 + 3 * y * y)) * (1 - y / CEILING) * fabs(speed);
    const float2 around = (float2)(across.y, -across.x) * ((1.3f * nearness + 0.3f * native_sqrt(nearness)) * speed);
    const float2 inward = across * ((2 * nearness - 1) * native_sqrt(nearness * (nearness + 0.1f)) * suction);
    const float2 level = around + inward + (across * flare + lean) * rise;
    return (float3)(level.x, rise, level.y);
}

INLINE float3 pull(float3 at, float3 attractor, float strength) {
    const float3 towards = attractor - at;
    const float nearness = native_rsqrt(dot(towards, towards) + SOFTENING);
    return towards * (strength * nearness * nearness * nearness);
}

INLINE float3 acceleration_at(const Params* params, const Eddies* eddies, float4 mouse, Motion motion) {
    float3 air = params->wind;
    if (params->turbulence != 0) {
        air += curl_noise(eddies, motion.position);
    }
    if (params->vortex != 0) {
        air += whirlwind(eddies, motion.position, params->vortex);
    }
    float3 acceleration = (air - motion.velocity) * params->drag - (float3)(0, params->gravity, 0);
    if (params->attraction != 0) {
        acceleration += pull(motion.position, params->attractor, params->attraction);
    }
    if (params->mouse_attraction * mouse.w != 0) {
        acceleration += pull(motion.position, mouse.xyz, params->mouse_attraction);
    }
    return acceleration;
}

// Turns back a particle that has gone `depth` into a surface. Friction is Coulomb's: it grows with the hit.
INLINE Motion rebound(const Params* params, Motion motion, float3 normal, float depth) {
    // Mirrored, not just moved to the surface, or a whole step's particles would land in one ring.
    motion.position += normal * (depth * (1 + params->bounce));
    const float approach = -dot(motion.velocity, normal);
    if (approach > 0) {
        const float3 sliding = motion.velocity + normal * approach;
        const float slowing =
            params->friction * (1 + params->bounce) * approach * native_rsqrt(dot(sliding, sliding) + 1e-12f);
        motion.velocity = sliding * (slowing < 1 ? 1 - slowing : 0) + normal * (approach * params->bounce);
    }
    return motion;
}

INLINE Motion fly(const Params* params, const Eddies* eddies, float4 mouse, Motion motion, float seconds) {
    const float3 change = acceleration_at(params, eddies, mouse, motion) * seconds;
    motion.position += (motion.velocity + change / 2) * seconds;
    motion.velocity += change;

    if (params->ball_radius > 0) {
        const float3 outward = motion.position - params->ball + (float3)(0, 1e-9f, 0); // Never quite zero.
        const float distance = native_sqrt(dot(outward, outward) + 1e-30f);
        if (distance < params->ball_radius) {
            motion = rebound(params, motion, outward / distance, params->ball_radius - distance);
        }
    }
    if (params->has_floor && motion.position.y < 0) {
        motion = rebound(params, motion, (float3)(0, 1, 0), -motion.position.y);
    }
    return motion;
}
