// Where an emitter's particle starts, how fast it goes and what colour tints it.
//
// Particles that draw the same random numbers move alike. That is all there is to strands, which are threads of
// particles that follow one path, and to shells, which burst from one point.

#include "particles/particles.cl"

#define UNTINTED 0xffffffffu

// The place of each random number in its stream.
enum { DRAW_PLACE = 0, DRAW_AIM = 3, DRAW_SPEED = 5, DRAW_SCATTER, DRAW_DELAY = 10, DRAW_RATE, DRAW_HUE };

typedef struct {
    uint own;
    uint strand; // These are `own` if there are no strands or shells.
    uint shell;
} Keys;

typedef struct {
    Motion motion;
    uint tint;
} Birth;

Keys keys_for(const Params* params, uint seed, uint life, uint particle, uint cohort) {
    Keys keys = {.own = random_key(life, particle)};
    if (params->bursts > 0) {
        keys.shell = random_key(~life, cohort);
        keys.strand = params->strands > 0 ? random_key(keys.shell, particle % params->strands) : keys.own;
    } else {
        keys.shell = keys.strand = params->strands > 0 ? random_key(~seed, cohort) : keys.own;
    }
    return keys;
}

float3 in_shape(int shape, float3 random) {
    switch (shape) {
    case SHAPE_SPHERE:
        return direction_at(2 * random.x - 1, random.y) * native_powr(random.z, 1.0f / 3);
    case SHAPE_DISC:
        return direction_at(0, random.y) * sqrt(random.z);
    case SHAPE_BOX:
        return 2 * random - 1;
    default:
        return 0;
    }
}

float3 velocity_at_birth(const Params* params, Keys keys) {
    const float lowest = cosine_of_turns(params->spread / 360);
    const float3 aim =
        direction_at(1 - (1 - lowest) * random_float(keys.strand, DRAW_AIM), random_float(keys.strand, DRAW_AIM + 1));
    const float pace = 1 - params->speed_variation * random_float(keys.strand, DRAW_SPEED);

    // Most particles keep close to their strand, and a few stray far.
    const float3 random = random_float3(keys.own, DRAW_SCATTER);
    const float stray = params->scatter * random.z * random.z * random.z;
    const float lag = params->bursts > 0 ? params->speed_variation * random_float(keys.own, DRAW_SPEED) : 0;
    return (aim * pace * (1 - lag * lag) + direction_at(2 * random.x - 1, random.y) * stray) * params->speed;
}

float3 turned(float3 vector, float turns) {
    const float3 x_axis = direction_at(0, turns);
    return (float3)(vector.x * x_axis.x - vector.z * x_axis.z, vector.y, vector.x * x_axis.z + vector.z * x_axis.x);
}

Birth be_born(const Params* params, Keys keys, float turn, global const uint* image, int2 image_size) {
    float3 place = in_shape(params->shape, random_float3(keys.shell, DRAW_PLACE));
    uint tint = UNTINTED;
    if (image_size.x > 0) { // The image stands upright in a flattened emitter.
        const float2 size = convert_float2(image_size);
        const int2 pixel = min(convert_int2((0.5f + place.xy * (float2)(0.5f, -0.5f)) * size), image_size - 1);
        tint = image[pixel.y * image_size.x + pixel.x];
        place *= (float3)(size / fmax(size.x, size.y), 0.01f);
    } else if (params->hue_variation > 0) {
        const float hue = random_float(keys.shell, DRAW_HUE);
        const float3 wheel =
            (float3)(cosine_of_turns(hue), cosine_of_turns(hue - 1.0f / 3), cosine_of_turns(hue + 1.0f / 3));
        tint = pack_color((float4)(1 - params->hue_variation * (0.3f - 0.42f * wheel), 1));
    }
    const Motion motion = {params->origin + turned(place, turn) * params->emitter_size,
                           turned(velocity_at_birth(params, keys), turn)};
    return (Birth){motion, random_float(keys.own, DRAW_RATE) < params->rate ? tint : 0};
}
