// Turns particles into metaballs whose fields reach well past their neighbours, so that they melt into one body.

#include "particles/particles.cl"

kernel void widen_into_balls(global const float4* positions, global const uint* colors, uint count, float radius,
                             global float4* balls, global float4* ball_colors) {
    FOR_EACH_OF_MINE(particle, count) {
        balls[particle] = (float4)(positions[particle].xyz, radius);
        ball_colors[particle] = (float4)(unpack_light(colors[particle]), 1);
    }
}
