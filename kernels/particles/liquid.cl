// Weakly compressible smoothed particle hydrodynamics. The first pass finds each particle's density from its
// neighbours; the second pushes particles from where that is above the rest density, and evens out their velocities.
//
// Lengths here are in reaches, and densities in rest densities. A neighbour at distance q weighs (1 - q)³(1 + 3q),
// which is Lucy's kernel. dense_positions.w and velocities.w hold the density.

#include "particles/tank.cl"

#define WALL_BOUNCE 0.0f
#define VISCOUS_RATE 0.22f // The most that is stable, for a step of length 1.

typedef struct {               // @host
    float rest_weight;         // The sum of the weights in a liquid at rest.
    float sound_speed_squared; // Sets the pressure, and so how far the liquid can be squeezed.
    float fastest;             // The speed at the end of the colour gradient.
} Liquid;

INLINE float weight_at(float q) {
    return (1 - q) * (1 - q) * (1 - q) * (1 + 3 * q);
}

// A wall weighs as the liquid behind it would: a half at the wall, and nothing at WALL_REACH from it.
#define WALL_REACH 0.78f

INLINE float3 depth_of_walls(float3 distance) {
    const float3 depth = 1 - distance / WALL_REACH;
    return depth > 0 ? depth : 0;
}

typedef struct {
    float density;
    float3 gradient;
} Walls;

INLINE Walls walls_at(const Tank* tank, float3 position) {
    const float3 low = depth_of_walls((position - tank->low.xyz) * tank->cells_per_metre);
    const float3 high = depth_of_walls((tank->high.xyz - position) * tank->cells_per_metre);
    return (Walls){dot(low * low * low + high * high * high, (float3)0.5f),
                   (high * high - low * low) * (1.5f / WALL_REACH)};
}

kernel void find_densities(Tank tank, Liquid liquid, global const uint* starts, global const float4* sorted_positions,
                           global float4* dense_positions) {
    FOR_EACH_OF_MINE(particle, tank.count) {
        const float3 position = sorted_positions[particle].xyz;
        const int3 cell = cell_of(&tank, position);
        float weight = 0;
        FOR_EACH_NEAR(other, cell, &tank, starts) {
            const float3 offset = position - sorted_positions[other].xyz;
            const float q = native_sqrt(dot(offset, offset)) * tank.cells_per_metre;
            weight += weight_at(q < 1 ? q : 1);
        }
        dense_positions[particle] = (float4)(position, weight / liquid.rest_weight + walls_at(&tank, position).density);
    }
}

// Over the square of the sound speed. A liquid that is stretched tears instead of pulling back.
INLINE float pressure_of(float density) {
    return density > 1 ? density - 1 : 0;
}

kernel void flow(Params params, Tank tank, Liquid liquid, global const uint* starts,
                 global const float4* dense_positions, global const float4* sorted_velocities, global float4* positions,
                 global float4* velocities) {
    const float reach = native_recip(tank.cells_per_metre);
    FOR_EACH_OF_MINE(particle, tank.count) {
        Motion motion = {dense_positions[particle].xyz, sorted_velocities[particle].xyz};
        const float density = dense_positions[particle].w;
        const int3 cell = cell_of(&tank, motion.position);
        const float stiffness = liquid.sound_speed_squared * tank.cells_per_metre;
        const float stickiness = params.viscosity * VISCOUS_RATE / tank.seconds;
        float3 sum = 0;
        FOR_EACH_NEAR(other, cell, &tank, starts) {
            const float4 neighbour = dense_positions[other];
            float3 offset = motion.position - neighbour.xyz;
            if (dot(offset, offset) < reach * reach && other != particle) {
                offset = never_zero(offset, particle, other, tank.radius);
                const float nearness = native_rsqrt(dot(offset, offset));
                const float3 away = offset * nearness;
                const float q = dot(offset, away) * tank.cells_per_metre;
                // Lucy's slope, kept from fading at short range, where particles would otherwise pair up.
                const float steep = q > 1.0f / 3 ? q : 1.0f / 3;
                const float slope = 12 * steep * (1 - steep) * (1 - steep);
                const float parting = dot(motion.velocity - sorted_velocities[other].xyz, away);
                sum += away *
                       (slope * ((pressure_of(density) + pressure_of(neighbour.w)) * stiffness - parting * stickiness));
            }
        }
        const float3 from_walls = -2 * pressure_of(density) * stiffness * walls_at(&tank, motion.position).gradient;
        motion = move_in_tank(&tank, motion, sum / liquid.rest_weight + from_walls, WALL_BOUNCE, 1.5f * tank.radius);
        positions[particle] = (float4)(motion.position, tank.radius);
        velocities[particle] = (float4)(motion.velocity, density);
    }
}

// Fast particles with few neighbours are spray, and come last in the gradient.
kernel void paint_liquid(uint count, Liquid liquid, global const uint* gradient, global const float4* velocities,
                         global uint* colors) {
    FOR_EACH_OF_MINE(particle, count) {
        const float spray = ramp(0.92f, 0.5f, velocities[particle].w);
        colors[particle] = shade(gradient, length(velocities[particle].xyz) / liquid.fastest * (0.4f + 1.8f * spray));
    }
}
