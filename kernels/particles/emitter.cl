// Particles that are born, fly through a field of forces and die, without ever meeting each other.
//
// No age is stored. One clock counts lifetimes in 32.32 fixed point, and each particle runs ahead of it by its own
// offset: the whole part of its time numbers its lives and keys its random numbers, and the fraction is its age.
// The particles form equal cohorts, which are the strands or shells. Along a strand the offsets run evenly through
// one lifetime, so neighbours in memory take the same branches and light the same pixels.
// velocities.w holds the packed colour that tints the particle in this life; 0 means that it was not born.

#include "particles/birth.cl"
#include "particles/flight.cl"

#define GOLDEN_RATIO 0x9e3779b9u // Its multiples, modulo 2^32, spread evenly.
#define LIFE_VARIATION 0.25f     // So that particles born together do not vanish together.
#define EMBER_PACE 0.12f         // Time slows to this for an ember, which so stays near where it dropped.
#define EMBER_FADE 0.45f         // In lifetimes.

typedef struct {  // @host
    float4 mouse; // w is 1 while the mouse is over the picture.
    ulong clock;
    ulong spacing; // Between neighbours, in cohorts.
    uint tick;     // One step, in lifetimes.
    uint steps;
    uint count;
    uint seed;
    uint turn; // Of the emitter, in units of 2^-32 turns.
    uint turn_per_step;
    int2 image_size;
} Emission;

// The age at which a particle becomes an ember, if it does. Most do so early, while the others are still fast.
INLINE float age_of_dropping(const Params* params, uint particle) {
    if (params->embers == 0) {
        return INFINITY;
    }
    const float place = random_float(particle, 0) / params->embers;
    return place < 1 ? 0.8f * place * place : INFINITY;
}

INLINE float age_at(ulong time) {
    return (int)((uint)time >> 8) * 0x1p-24f;
}

kernel void move_particles(Params params, Emission emission, Eddies eddies, global const uint* gradient,
                           global const uint* image, global float4* positions, global float4* velocities,
                           global uint* colors) {
    FOR_EACH_OF_MINE(particle, emission.count) {
        const ulong rank = particle * emission.spacing;
        const uint cohort = rank >> 32;
        ulong time = emission.clock + ~(params.bursts > 0 ? cohort * GOLDEN_RATIO : (uint)rank);
        Motion motion = {positions[particle].xyz, velocities[particle].xyz};
        uint tint = as_uint(velocities[particle].w);
        const float dropped = age_of_dropping(&params, particle);

        for (uint step = 0; step < emission.steps; ++step) {
            time += emission.tick;
            float seconds = STEP_SECONDS;
            if ((uint)time < emission.tick) {
                const uint life = emission.seed + (uint)(time >> 32) * GOLDEN_RATIO;
                const Keys keys = keys_for(&params, emission.seed, life, particle, cohort);
                // Births are spread through the step, or they would show as layers.
                const float delay =
                    params.bursts > 0 ? random_float(keys.own, DRAW_DELAY) : 1 - (float)(uint)time / emission.tick;
                const float turn = (int)(emission.turn + step * emission.turn_per_step) * 0x1p-32f +
                                   (int)emission.turn_per_step * 0x1p-32f * delay;
                const Birth birth = be_born(&params, keys, turn, image, emission.image_size);
                motion = birth.motion;
                tint = birth.tint;
                seconds *= 1 - delay;
            }
            if (dropped < 1) { // It slows within the step, or embers would lie in beads.
                const float before = clamp((dropped - age_at(time)) * 0x1p32f / emission.tick + 1, 0.0f, 1.0f);
                seconds *= EMBER_PACE + (1 - EMBER_PACE) * before;
            }
            if (tint != 0) {
                motion = fly(&params, &eddies, emission.mouse, motion, seconds);
            }
        }

        const float span = 1 - LIFE_VARIATION * 0x1p-24f * (int)(particle * GOLDEN_RATIO >> 8);
        const float age = age_at(time) / span;
        float radius = 0;
        uint color = 0;
        if (tint != 0 && age < 1) {
            radius = params.radius * (1 + (params.growth - 1) * age);
            color = tint == UNTINTED ? shade(gradient, age) : multiply_colors(shade(gradient, age), tint);
            if (age_at(time) > dropped) {
                color = with_opacity(color, ramp(EMBER_FADE, 0, age_at(time) - dropped));
            }
        }
        positions[particle] = (float4)(motion.position, radius);
        velocities[particle] = (float4)(motion.velocity, as_float(tint));
        colors[particle] = color;
    }
}
