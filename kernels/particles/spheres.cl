// Occlusion culling with a coarse depth buffer: most of a pile is buried, and a rasteriser is slow to learn that.
//
// The picture is cut into cells, a few to a sphere. Each sphere leaves the distance of its centre in the cells that it
// covers, and is then kept if any cell around it holds nothing much nearer.

#include "common/runs.cl"
#include "metaballs/geometry.cl"

#define WIDEST 5.0f // In cells. A sphere of a larger radius covers only this much, and is always kept.
#define SLACK 2.0f  // In radii. Spheres just behind the front ones show through the gaps between those.

typedef struct {      // @host
    float16 to_cells; // Takes a point to (x, y, 1) times its distance.
    int2 size;
    float focal_cells;
} Sight;

typedef struct {
    float2 centre;
    float radius;
    float distance;
    int2 first, last; // The cells around it. There are none if it is dead or out of sight.
} Disc;

INLINE Disc disc_of(const Sight* sight, float4 sphere) {
    const float3 seen = transform_point(sight->to_cells, sphere.xyz);
    Disc disc = {seen.xy / seen.z, sphere.w * sight->focal_cells / seen.z, seen.z, (int2)0, (int2)-1};
    const float2 size = convert_float2(sight->size);
    if (sphere.w > 0 && seen.z > 0 && all(disc.centre > -disc.radius - 1 && disc.centre < size + disc.radius + 1)) {
        const float reach = min(disc.radius, WIDEST) + 0.5f;
        disc.first = convert_int2(clamp(disc.centre - reach, (float2)0, size - 1));
        disc.last = convert_int2(clamp(disc.centre + reach, (float2)0, size - 1));
    }
    return disc;
}

INLINE bool is_within(const Disc* disc, int x, int y, float radius) {
    const float2 offset = (float2)(x, y) + 0.5f - disc->centre;
    return offset.x * offset.x + offset.y * offset.y <= radius * radius;
}

// Positive floats are in the same order as their bits.
kernel void cover_cells(Sight sight, global const float4* spheres, uint count, global uint* distances) {
    FOR_EACH_OF_MINE(sphere, count) {
        const Disc disc = disc_of(&sight, spheres[sphere]);
        for (int y = disc.first.y; y <= disc.last.y; ++y) {
            for (int x = disc.first.x; x <= disc.last.x; ++x) {
                if (is_within(&disc, x, y, max(disc.radius, 0.5f))) {
                    atomic_min(distances + y * sight.size.x + x, as_uint(disc.distance));
                }
            }
        }
    }
}

kernel void find_seen(Sight sight, global const float4* spheres, uint count, global const uint* distances,
                      global uint* seen) {
    FOR_EACH_OF_MINE(sphere, count) {
        const Disc disc = disc_of(&sight, spheres[sphere]);
        const float front = disc.distance - SLACK * spheres[sphere].w;
        bool shows = disc.last.x >= 0 && disc.radius > WIDEST;
        for (int y = disc.first.y; y <= disc.last.y && !shows; ++y) {
            for (int x = disc.first.x; x <= disc.last.x; ++x) {
                shows |=
                    is_within(&disc, x, y, disc.radius + 0.71f) && as_float(distances[y * sight.size.x + x]) >= front;
            }
        }
        seen[sphere] = shows;
    }
}

// `starts` is the scan of `seen`, with the total at its end.
kernel void list_seen(global const uint* starts, uint count, global uint* list) {
    FOR_EACH_OF_MINE(sphere, count) {
        if (starts[sphere + 1] != starts[sphere]) {
            list[starts[sphere]] = sphere;
        }
    }
}
