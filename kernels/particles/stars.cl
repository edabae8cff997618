// A body of a galaxy stands for a great many stars, and this shows some of them: a cloud around each body, drawn out
// along its orbit. They have no mass. The first SKY_STARS are far away instead, all around the eye.

#include "particles/particles.cl"

#define FAINT 0.012f        // The opacity of most stars. One in a few hundred is many times brighter.
#define NURSERY_SHARE 0.02f // Of the bodies in a disc: tight knots of glowing hydrogen.
#define NURSERY_COLOR 0xffb080ffu

// Four bytes summed in pairs: close enough to a bell curve, from -1 to 1.
INLINE float3 bell(uint a, uint b) {
    const float4 first = convert_float4(as_uchar4(a));
    const float4 second = convert_float4(as_uchar4(b));
    return (first.xyz + second.xyz - 255) * ((first.w + second.w + 130) * (1.0f / 255 / 385));
}

// The stars of one body lie side by side, so they light the same few pixels.
kernel void scatter_stars(global const float4* positions, global const float4* velocities, global const uint* colors,
                          uint stars_per_body, uint count, float3 eye, float sky_distance, global float4* stars,
                          global uint* star_colors) {
    FOR_EACH_OF_MINE(star, count) {
        const uint first = hash(star + 1);
        const uint second = hash(first);
        const float luck = (int)((first ^ second >> 11) * 0x9e3779b9u >> 8) * 0x1p-24f;
        if (star < SKY_STARS) {
            const float3 direction = direction_at((int)first * 0x1p-31f, (int)second * 0x1p-32f);
            stars[star] = (float4)(eye + direction * sky_distance, 1);
            star_colors[star] = with_opacity(star % 3 == 0 ? 0xffc8e6ffu : 0xffffe6d2u, 0.01f / (luck + 0.01f));
            continue;
        }
        const uint body = (star - SKY_STARS) / stars_per_body;
        const float4 velocity = velocities[body];
        const float outward = velocity.w < 1 ? velocity.w : 1;
        const bool is_nursery = outward > 0.2f && outward < 0.7f && body * 0x9e3779b9u < NURSERY_SHARE * 0x1p32f;
        const float width = positions[body].w * (is_nursery ? 0.3f : 0.55f + 1.8f * outward);
        const float3 offset = bell(first, second);
        const float3 ahead = velocity.xyz * native_rsqrt(dot(velocity.xyz, velocity.xyz) + 0.1f);
        stars[star] = (float4)(positions[body].xyz + (offset + ahead * (1.6f * dot(offset, ahead))) * width, 1);
        star_colors[star] = with_opacity(is_nursery ? NURSERY_COLOR : colors[body],
                                         (FAINT + 0.0005f / (luck + 0.0005f)) * (0.35f + 2.2f * outward));
    }
}
