// Follows the ray from the eye past each vertex, to where it next meets the surface: off a mirror to another part of
// it, or through a clear solid to its far side. The shaders blend those hits across each triangle, which costs a
// small part of tracing every pixel.
//
// A ray marches through the field until that crosses `iso`. Places are in grid steps unless they are a vertex's.

#include "common/color.cl"
#include "metaballs/geometry.cl"

#define STRIDE 1.4f
#define CLEARANCE 0.3f // A ray starts this far off the surface, so that it does not meet it again at once.
#define HIDDEN 0.6f    // No triangle is seen of a vertex that faces this far away.

typedef struct { // @host
    float16 to_world;
    float16 to_grid;
    float3 eye;       // In the world.
    float3 low, high; // The samples that count: not those of a cap's rim.
    long row;
    long slice;
    float iso;
    float index; // Of refraction, or 0 for a mirror.
} Sight;

DEFINE_TRILINEAR(blend_samples, Sample)

INLINE float excess_at(global const Sample* samples, const Sight* sight, float3 place) {
    place = place > sight->low ? place : sight->low;
    return blend_samples(samples, sight->row, sight->slice, place < sight->high ? place : sight->high) - sight->iso;
}

float3 downhill_at(global const Sample* samples, const Sight* sight, float3 place) {
    const float3 x = (float3)(1, 0, 0);
    return (float3)(excess_at(samples, sight, place - x) - excess_at(samples, sight, place + x),
                    excess_at(samples, sight, place - x.yxy) - excess_at(samples, sight, place + x.yxy),
                    excess_at(samples, sight, place - x.yyx) - excess_at(samples, sight, place + x.yyx));
}

INLINE float3 unit(float3 v) {
    return v * native_rsqrt(dot(v, v));
}

float3 turn_ray(float3 view, float3 normal, float index) {
    const float facing = fabs(dot(view, normal));
    const float3 along = view - normal * dot(view, normal);
    return index == 0 ? along + normal * facing : along - normal * native_sqrt(index * index - 1 + facing * facing);
}

Vertex hit_at(const Sight* sight, float3 place, float3 outward) {
    const float16 m = sight->to_grid; // Its transpose takes normals to the world.
    const float3 normal = (float3)(dot(m.s012, outward), dot(m.s456, outward), dot(m.s89a, outward));
    return (Vertex)(transform_point(sight->to_world, place), has_direction(normal) ? pack_normal(normal) : 0);
}

// A mirrored ray that meets nothing gives its own vertex.
kernel void find_second_hits(global const Sample* samples, Sight sight, uint first, uint end,
                             global const Vertex* vertices, global Vertex* hits) {
    const uint i = first + get_global_id(0);
    if (i >= end) {
        return;
    }
    hits[i] = vertices[i];
    const float3 normal = unpack_normal(vertices[i].w);
    const float3 view = unit(vertices[i].xyz - sight.eye);
    if (!(dot(view, normal) < HIDDEN)) {
        return;
    }
    const float side = sight.index == 0 ? -1 : 1; // The sign of the field's excess along the way.
    const float3 ray = unit(transform_direction(sight.to_grid, turn_ray(view, normal, sight.index))) + 1e-9f;
    const float3 start = transform_point(sight.to_grid, vertices[i].xyz) -
                         unit(transform_direction(sight.to_grid, normal)) * (side * CLEARANCE);
    const float3 to_walls = ((ray > 0 ? sight.high : sight.low) - start) / ray;
    const float to_wall = clamp(least(to_walls), 0.0f, taxicab_length(sight.high));

    float before = 1e-20f;
    for (float travelled = 0; travelled < to_wall;) {
        const float stride = to_wall - travelled < STRIDE ? to_wall - travelled : STRIDE;
        travelled += STRIDE;
        const float3 place = start + ray * (travelled - STRIDE + stride);
        const float now = side * excess_at(samples, &sight, place);
        if (now < 0) {
            const float3 crossing = place - ray * (stride * now / (now - before));
            hits[i] = hit_at(&sight, crossing, downhill_at(samples, &sight, crossing));
            return;
        }
        before = now > 0 ? now : 0; // NaN too.
    }
    if (side > 0) {
        hits[i] = hit_at(&sight, start + ray * to_wall, to_walls <= least(to_walls) ? ray : 0);
    }
}

// Turns the colour at each mirrored hit, or white, into the light that comes from there and how much it hides.
kernel void shade_hits(global const Vertex* vertices, global const Vertex* hits, uint count, float3 up, int has_colors,
                       global uint* mirrored) {
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const float3 way = hits[i].xyz - vertices[i].xyz;
    if (!has_direction(way)) {
        mirrored[i] = 0;
        return;
    }
    const float3 normal = unpack_normal(hits[i].w);
    const float facing = -dot(unit(way), normal);
    const float rise = dot(unit(way) + 2 * facing * normal, up); // What is mirrored is a mirror too.
    const float3 root = has_colors ? unpack_color(mirrored[i]).xyz : 1;
    const float cover = clamp(1.6f * facing, 0.0f, 0.9f);
    mirrored[i] = pack_color((float4)(root * (0.5f + 0.5f * root) * clamp(0.42f + rise, 0.22f, 1.0f), 1) * cover);
}

// One hit for each vertex gives ragged outlines. These two blur them, by the mean of the triangles around each vertex.
// A vertex's sums are red, blue and the number of triangles in one word, and green and opacity in the next.
#define SUM_BITS 13
#define SUM_MASK ((1 << SUM_BITS) - 1)

kernel void sum_around_vertices(global const uint* triangles, uint count, global const uint* mirrored,
                                global uint* sums) {
    const uint triangle = get_global_id(0);
    if (triangle >= count) {
        return;
    }
    uint4 sum = 0;
    for (int corner = 0; corner < 3; ++corner) {
        sum += convert_uint4(as_uchar4(mirrored[triangles[3 * triangle + corner]]));
    }
    const uint2 words = sum.xy / 3 | sum.zw / 3 << SUM_BITS;
    for (int corner = 0; corner < 3; ++corner) {
        global uint* own = sums + 2 * triangles[3 * triangle + corner];
        atomic_add(own, words.x | 1 << 2 * SUM_BITS);
        if (words.y != 0) {
            atomic_add(own + 1, words.y);
        }
    }
}

kernel void take_means(global uint2* sums, uint count, global uint* mirrored) {
    const uint i = get_global_id(0);
    if (i < count) {
        const uint4 sum = (uint4)(sums[i], sums[i] >> SUM_BITS) & SUM_MASK;
        mirrored[i] = pack_color(convert_float4(sum) / (255 * max(sums[i].x >> 2 * SUM_BITS, 1u)));
        sums[i] = 0;
    }
}
