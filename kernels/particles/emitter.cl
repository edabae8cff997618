// Particles that are born, fly through a field of forces and die, without ever meeting each other.
//
// No age is stored. One clock counts lifetimes in 32.32 fixed point, and each particle runs ahead of it by its own
// offset: the whole part of its time numbers its lives and keys its random numbers, and the fraction is its age.
// velocities.w holds the packed colour that tints the particle in this life.

#include "particles/particles.cl"

#define GOLDEN_RATIO 0x9e3779b9u // Its multiples, modulo 2^32, spread evenly.
#define STEPS_PER_TURN 1500      // Of the jets.
#define SOFTENING 0.25f          // Squared metres; keeps the pull finite on an attractor.

// Each random number that a life uses.
enum { DRAW_PLACE = 0, DRAW_AIM = 3, DRAW_SCATTER = 5, DRAW_SPEED = 8, DRAW_DELAY, DRAW_RATE, DRAW_SPAN };

// Curl noise as a sum of waves, one to a lane. Each pushes at right angles to its own direction of travel, so the
// sum is the curl of a random potential: it swirls particles without bunching them.
typedef struct {
    float16 wave_x, wave_y, wave_z, phase; // In turns.
    float16 push_x, push_y, push_z;
} Eddies;

typedef struct {
    float4 mouse; // w is 1 while the mouse is over the picture.
    ulong clock;
    uint tick; // One step, in lifetimes.
    uint steps;
    uint count;
    uint cohort; // This many neighbours are born in the same step.
    uint seed;
    uint first_step;
    int2 image_size;
} Emission;

float total(float16 x) {
    const float8 eight = x.lo + x.hi;
    const float4 four = eight.lo + eight.hi;
    return (four.x + four.y) + (four.z + four.w);
}

// A smooth wave with a period of 1, from a triangle wave. Any shape keeps the flow free of divergence.
float16 wave(float16 turns) {
    const float16 nearest = (turns + 0x1.8p23f) - 0x1.8p23f;
    const float16 triangle = 4 * fabs(turns - nearest) - 1;
    return triangle * (1.5f - 0.5f * triangle * triangle);
}

float3 curl_noise(const Eddies* eddies, float3 at) {
    const float16 height = wave(eddies->wave_x * at.x + eddies->wave_y * at.y + eddies->wave_z * at.z + eddies->phase);
    return (float3)(total(height * eddies->push_x), total(height * eddies->push_y), total(height * eddies->push_z));
}

// Air circles the Y axis, is drawn in towards a core that widens with height, and rises there.
float3 whirlwind(float3 at, float speed) {
    const float core = 0.25f + 0.06f * at.y * at.y;
    const float reach = (at.x * at.x + at.z * at.z) / (core * core);
    const float nearness = 1 / (1 + reach);
    const float3 around = (float3)(at.z, 0, -at.x) * (2 * nearness / core);
    const float3 inward = (float3)(-at.x, 0, -at.z) * (1.2f * nearness / core);
    return around * speed + (inward + (float3)(0, 0.7f * sqrt(nearness), 0)) * fabs(speed);
}

float3 pull(float3 at, float3 attractor, float strength) {
    const float3 towards = attractor - at;
    const float nearness = rsqrt(dot(towards, towards) + SOFTENING);
    return towards * (strength * nearness * nearness * nearness);
}

void fly(const Params* params, const Eddies* eddies, float4 mouse, float3* position, float3* velocity, float seconds) {
    float3 air = params->wind;
    if (params->turbulence != 0) {
        air += curl_noise(eddies, *position);
    }
    if (params->vortex != 0) {
        air += whirlwind(*position, params->vortex);
    }
    float3 acceleration = (float3)(0, -params->gravity, 0) + (air - *velocity) * params->drag;
    if (params->attraction != 0) {
        acceleration += pull(*position, params->attractor, params->attraction);
    }
    if (params->mouse_attraction * mouse.w != 0) {
        acceleration += pull(*position, mouse.xyz, params->mouse_attraction);
    }
    *velocity += acceleration * seconds;
    *position += *velocity * seconds;

    if (params->ball_radius > 0) {
        const float3 outward = *position - params->ball + (float3)(0, 1e-9f, 0);
        const float distance = sqrt(dot(outward, outward) + 1e-30f);
        if (distance < params->ball_radius) {
            rebound(position, velocity, outward / distance, params->ball_radius - distance, params->bounce,
                    params->friction);
        }
    }
    if (params->has_floor && position->y < 0) {
        // Mirrored, not clamped: clamping would land a whole step's particles in one ring.
        rebound(position, velocity, (float3)(0, 1, 0), -position->y * (1 + params->bounce), params->bounce,
                params->friction);
    }
}

float3 direction_at(float cosine_from_up, float turns) {
    const float sine = sqrt(fmax(1 - cosine_from_up * cosine_from_up, 0.0f));
    const float angle = 2 * M_PI_F * turns;
    return (float3)(sine * native_cos(angle), cosine_from_up, sine * native_sin(angle));
}

float3 in_unit_ball(float3 random) {
    return direction_at(2 * random.x - 1, random.y) * cbrt(random.z);
}

float3 in_shape(int shape, float3 random) {
    switch (shape) {
    case SHAPE_SPHERE:
        return in_unit_ball(random);
    case SHAPE_DISC:
        return direction_at(0, random.y) * sqrt(random.z);
    case SHAPE_BOX:
        return 2 * random - 1;
    default:
        return 0;
    }
}

float3 velocity_at_birth(const Params* params, uint key, float turn) {
    const float widest = native_cos(radians(params->spread));
    const float around = random_float(key, DRAW_AIM);
    const float tilt = random_float(key, DRAW_AIM + 1);
    float3 direction = direction_at(mix(1.0f, widest, tilt), around);
    if (params->jets > 0) { // Two rings of jets that turn in opposite ways.
        const float jet = floor(around * params->jets) / params->jets;
        direction = tilt < 0.35f ? 1.12f * direction_at(mix(1.0f, widest, 0.12f), jet - turn)
                                 : direction_at(widest, jet + turn);
    }
    const float stray = random_float(key, DRAW_SPEED);
    return params->speed * (direction + in_unit_ball(random_float3(key, DRAW_SCATTER)) * (params->scatter * stray));
}

// Where a particle starts, and in `tint` its own colour: its shell's, or the image's at that place.
float3 place_at_birth(const Params* params, const Emission* emission, uint key, uint shell_key,
                      global const uint* image, uint* tint) {
    const float3 random = random_float3(params->bursts > 0 ? shell_key : key, DRAW_PLACE);
    float3 place = in_shape(params->shape, random);
    *tint = 0xffffffffu;
    if (emission->image_size.x > 0) { // The image stands upright, and fills a box.
        const float2 size = convert_float2(emission->image_size);
        const int2 pixel = convert_int2((0.5f + place.xy * (float2)(0.5f, -0.5f)) * size);
        const int2 inside = clamp(pixel, (int2)0, emission->image_size - 1);
        *tint = image[inside.y * emission->image_size.x + inside.x];
        place *= (float3)(size / fmax(size.x, size.y), 0.01f);
    } else if (params->bursts > 0) {
        const float3 hue = random_float(shell_key, DRAW_AIM) + (float3)(0, 1, 2) / 3;
        *tint = pack_color((float4)(0.68f + 0.42f * native_cos(2 * M_PI_F * hue), 1));
    }
    return params->origin + place * params->emitter_size;
}

kernel void move_particles(Params params, Emission emission, Eddies eddies, global const uint* gradient,
                           global const uint* image, global float4* positions, global float4* velocities,
                           global uint* colors) {
    const uint particle = get_global_id(0);
    if (particle >= emission.count) {
        return;
    }
    const uint cohort = particle / emission.cohort;
    ulong time = emission.clock + (uint)(~(cohort * GOLDEN_RATIO));
    float3 position = positions[particle].xyz;
    float3 velocity = velocities[particle].xyz;
    uint tint = as_uint(velocities[particle].w);

    for (uint step = 0; step < emission.steps; ++step) {
        time += emission.tick;
        float seconds = STEP_SECONDS;
        if ((uint)time < emission.tick) {
            const uint life = emission.seed + (uint)(time >> 32) * GOLDEN_RATIO;
            const uint key = random_key(life, particle);
            const float turn = (emission.first_step + step) % STEPS_PER_TURN * (1.0f / STEPS_PER_TURN);
            position = place_at_birth(&params, &emission, key, random_key(~life, cohort), image, &tint);
            velocity = velocity_at_birth(&params, key, turn);
            tint = random_float(key, DRAW_RATE) < params.rate ? tint : 0;
            seconds *=
                random_float(key, DRAW_DELAY); // Births are spread through the step, or they would show as layers.
        }
        if (tint != 0) {
            fly(&params, &eddies, emission.mouse, &position, &velocity, seconds);
        }
    }

    // Lives differ in length, so that particles born together do not vanish together.
    const float span = 1 - 0.25f * random_float(particle, DRAW_SPAN);
    const float age = (int)((uint)time >> 8) * 0x1p-24f / span;
    const bool alive = tint != 0 && age < 1;
    const uint shade = gradient[(int)(fmin(age, 1.0f) * (GRADIENT_SIZE - 1))];
    positions[particle] = (float4)(position, alive ? params.radius * fmax(mix(1.0f, params.growth, age), 1e-3f) : 0);
    velocities[particle] = (float4)(velocity, as_float(tint));
    colors[particle] = alive ? multiply_colors(shade, tint) : 0;
}
