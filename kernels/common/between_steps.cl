// Shows points part of the way through their last step, for screens that are faster than the steps.

#include "common/runs.cl"

// A point that is much further from `earlier` than its speed explains has been born again, and stays where it is.
kernel void move_back(uint count, float share, float seconds, global const float4* earlier,
                      global const float4* velocities, global float4* places, global float4* true_places) {
    FOR_EACH_OF_MINE(i, count) {
        const float4 place = places[i];
        const float3 way = place.xyz - earlier[i].xyz;
        const float3 reach = 2 * seconds * velocities[i].xyz;
        true_places[i] = place;
        places[i] = (float4)(place.xyz - (dot(way, way) <= dot(reach, reach) ? share : 0) * way, place.w);
    }
}
