// The light outdoors, and how textures store it.

#include "common/lanes.cl"

typedef struct { // @host
    float4 to_sun;
    float4 sunlight;
    float4 skylight;
} Daylight;

typedef struct {
    Floats r;
    Floats g;
    Floats b;
} Colors;

INLINE Colors uniform_color(float3 color) {
    return (Colors){color.x, color.y, color.z};
}

INLINE Colors blend_colors(Colors from, Colors to, Floats share) {
    return (Colors){blend(from.r, to.r, share), blend(from.g, to.g, share), blend(from.b, to.b, share)};
}

INLINE Colors add_color(Colors sum, float3 color, Floats amount) {
    return (Colors){sum.r + color.x * amount, sum.g + color.y * amount, sum.b + color.z * amount};
}

// Channels are from 0 to 1. `rounding` is 0.5, or noise from 0 to 1 to hide bands.
INLINE Uints pack_channels(Floats r, Floats g, Floats b, Floats a, Floats rounding) {
    return as_uints(to_ints(r * 255.0f + rounding)) | as_uints(to_ints(g * 255.0f + rounding)) << 8 |
           as_uints(to_ints(b * 255.0f + rounding)) << 16 | as_uints(to_ints(a * 255.0f + 0.5f)) << 24;
}

INLINE Floats encode_light(Floats light) {
    return sqrt(limited(light * (1.0f / BRIGHTEST_LIGHT), 0.0f, 1.0f));
}

// Square roots spend a byte's levels where the eye can tell them apart.
INLINE Uints pack_light(Colors light, Floats alpha, Floats rounding) {
    return pack_channels(encode_light(light.r), encode_light(light.g), encode_light(light.b), alpha, rounding);
}
