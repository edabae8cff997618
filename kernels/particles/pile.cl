// Turns a pile of equal spheres into the bits of a solid, which kernels/metaballs/lighting.cl can then shade.

#include "common/runs.cl"
#include "metaballs/geometry.cl"

// Sets the eight bits around each sphere in a grid whose step is a radius.
kernel void mark_solid(global const float4* spheres, uint count, float3 origin, float steps_per_metre, int3 size,
                       global uint* inside) {
    const int row_words = (size.x + WORD - 1) / WORD;
    FOR_EACH_OF_MINE(sphere, count) {
        const int3 at = clamp(convert_int3((spheres[sphere].xyz - origin) * steps_per_metre), (int3)0, size - 2);
        for (int corner = 0; corner < 4; ++corner) {
            global uint* word =
                inside + ((size_t)(at.z + corner / 2) * size.y + at.y + corner % 2) * row_words + at.x / WORD;
            atomic_or(word, 3u << at.x % WORD);
            if (at.x % WORD == WORD - 1) {
                atomic_or(word + 1, 1);
            }
        }
    }
}
