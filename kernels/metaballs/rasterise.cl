// Turns triangles into pixels, for meshes that have more triangles than a software renderer can set up in a frame.
//
// Most such triangles cover no pixel's centre, or one. Each offers its nearness and its number to those that it does
// cover, in one 64-bit word, and the greatest word stays. Each pixel then blends the corners of its own triangle.
// This is a visibility buffer: with the nearness in the high half, one atomic maximum is the depth test and the write.

#include "common/color.cl"
#include "common/runs.cl"
#include "metaballs/geometry.cl"

#if DEVICE_HAS_64_BIT_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define NEAREST 1e-3f // Triangles that come nearer to the eye than this are left out.

// A corner is x and y in pixels, with the centres at whole numbers, and its nearness, which is 0 if it is too near.
kernel void project_vertices(global const Vertex* vertices, uint count, float16 to_pixels, global float4* corners) {
    FOR_EACH_OF_MINE(vertex, count) {
        const float3 seen = transform_point(to_pixels, vertices[vertex].xyz);
        const float nearness = seen.z > NEAREST ? 1 / seen.z : 0;
        corners[vertex] = (float4)(seen.xy * nearness - 0.5f, nearness, 0);
    }
}

// Twice the area that a pixel's centre makes with each side. Neighbours work out their shared side from the same two
// products, so no centre falls between them.
INLINE float3 areas_at(float4 a, float4 b, float4 c, int x, int y) {
#pragma OPENCL FP_CONTRACT OFF
    const float3 xs = (float3)(a.x, b.x, c.x) - x;
    const float3 ys = (float3)(a.y, b.y, c.y) - y;
    return xs.yzx * ys.zxy - xs.zxy * ys.yzx;
}

// Without 64-bit atomics there are two passes: the first settles the word's high half, and the second its low half.
INLINE void offer(global ulong* winner, float nearness, uint triangle) {
#if DEVICE_HAS_64_BIT_ATOMICS
    atom_max(winner, upsample(as_uint(nearness), triangle));
#else
    global uint* halves = (global uint*)winner;
    if (PASS == 0) {
        atomic_max(halves + 1, as_uint(nearness));
    } else if (halves[1] == as_uint(nearness)) {
        atomic_max(halves, triangle);
    }
#endif
}

kernel void cover_pixels(global const uint* triangles, uint count, global const float4* corners, int2 size,
                         global ulong* winners) {
    const float4 last = convert_float2(size - 1).xyxy;
    FOR_EACH_OF_MINE(triangle, count) {
        const float4 a = corners[triangles[3 * triangle]];
        const float4 b = corners[triangles[3 * triangle + 1]];
        const float4 c = corners[triangles[3 * triangle + 2]];
        float4 low = a < b ? a : b;
        float4 high = a > b ? a : b;
        low = low < c ? low : c;
        high = high > c ? high : c;
        // Counting from the far side makes the conversion round the low corner up.
        const float4 room = (float4)(last.xy - low.xy, high.xy) + 1;
        const int4 bounds = convert_int4(room < 0 ? 0 : room < last + 1 ? room : last + 1);
        const int2 first = size - bounds.lo;
        if (first.x >= bounds.z || first.y >= bounds.w || low.z == 0) {
            continue;
        }
        for (int y = first.y; y < bounds.w; ++y) {
            for (int x = first.x; x < bounds.z; ++x) {
                const float3 areas = areas_at(a, b, c, x, y);
                const float area = areas.x + areas.y + areas.z;
                if (least(areas * area) >= 0 & area != 0) {
                    const float nearness = (areas.x * a.z + areas.y * b.z + areas.z * c.z) / area;
                    offer(winners + y * size.x + x, nearness, triangle);
                }
            }
        }
    }
}

INLINE uint blend_bytes(global const uint* values, uint3 at, float3 shares) {
    return pack_color(unpack_color(values[at.x]) * shares.x + unpack_color(values[at.y]) * shares.y +
                      unpack_color(values[at.z]) * shares.z);
}

// Writes three pictures: the normal on the side that is seen, from 0 to 1 and with an opacity of 0 where there is no
// triangle; the light; and the colour, if there are any. It clears `winners` for the next frame.
kernel void blend_corners(global ulong* winners, int2 size, global const uint* triangles, global const float4* corners,
                          global const Vertex* vertices, global const uint* light, global const uint* colors,
                          global uint* pixel_normals, global uint* pixel_light, global uint* pixel_colors) {
    FOR_EACH_OF_MINE(pixel, size.x * size.y) {
        if (winners[pixel] == 0) {
            pixel_normals[pixel] = 0;
            continue;
        }
        const uint3 at = vload3((uint)winners[pixel], triangles);
        winners[pixel] = 0;
        const float3 areas = areas_at(corners[at.x], corners[at.y], corners[at.z], pixel % size.x, pixel / size.x);
        const float area = areas.x + areas.y + areas.z;
        const float3 shares = areas * (1 / area);
        const float3 normal = unpack_normal(vertices[at.x].w) * shares.x + unpack_normal(vertices[at.y].w) * shares.y +
                              unpack_normal(vertices[at.z].w) * shares.z;
        pixel_normals[pixel] = pack_color((float4)(0.5f + normal * (area > 0 ? 0.5f : -0.5f), 1));
        pixel_light[pixel] = blend_bytes(light, at, shares);
        if (colors != 0) {
            pixel_colors[pixel] = blend_bytes(colors, at, shares);
        }
    }
}
