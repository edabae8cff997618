// Equal spheres that push each other apart where they overlap: the discrete element method.
// velocities.w is a sphere's place along the colour gradient.

#include "particles/tank.cl"

// The strongest of each force that is stable among a dozen neighbours, for a step of length 1.
#define STIFFEST_SPRING 0.3f
#define STRONGEST_DAMPING 0.075f
#define STRONGEST_SHEAR 0.02f
#define WALL_BOUNCE 0.4f

// The acceleration of a sphere that is `offset` from another and moves at `velocity` relative to it.
INLINE float3 contact(const Params* params, const Tank* tank, float3 offset, float3 velocity) {
    const float nearness = native_rsqrt(dot(offset, offset));
    const float3 normal = offset * nearness;
    const float overlap = 2 * tank->radius - dot(offset, normal);
    const float parting = dot(velocity, normal);
    const float rate = native_recip(tank->seconds);
    const float push =
        STIFFEST_SPRING * params->spring * overlap * rate - STRONGEST_DAMPING * params->damping * parting;
    return (normal * push - (velocity - normal * parting) * (STRONGEST_SHEAR * params->shear)) * rate;
}

kernel void collide(Params params, Tank tank, global const uint* starts, global const float4* sorted_positions,
                    global const float4* sorted_velocities, global float4* positions, global float4* velocities) {
    FOR_EACH_OF_MINE(sphere, tank.count) {
        Motion motion = {sorted_positions[sphere].xyz, sorted_velocities[sphere].xyz};
        const int3 cell = cell_of(&tank, motion.position);
        float3 acceleration = 0;
        FOR_EACH_NEAR(other, cell, &tank, starts) {
            const float3 offset = motion.position - sorted_positions[other].xyz;
            if (dot(offset, offset) < 4 * tank.radius * tank.radius && other != sphere) {
                acceleration += contact(&params, &tank, never_zero(offset, sphere, other, tank.radius),
                                        motion.velocity - sorted_velocities[other].xyz);
            }
        }
        motion = move_in_tank(&tank, motion, acceleration, WALL_BOUNCE, tank.radius);
        positions[sphere] = (float4)(motion.position, tank.radius);
        velocities[sphere] = (float4)(motion.velocity, sorted_velocities[sphere].w);
    }
}

kernel void paint_spheres(uint count, global const uint* gradient, global const float4* velocities,
                          global uint* colors) {
    FOR_EACH_OF_MINE(sphere, count) {
        colors[sphere] = shade(gradient, velocities[sphere].w);
    }
}
