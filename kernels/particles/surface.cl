// Turns particles into metaballs whose fields reach well past their neighbours, so that they melt into one body.

#include "common/runs.cl"

kernel void widen_into_balls(global const float4* positions, uint count, float radius, global float4* balls) {
    FOR_EACH_OF_MINE(particle, count) {
        balls[particle] = (float4)(positions[particle].xyz, radius);
    }
}
