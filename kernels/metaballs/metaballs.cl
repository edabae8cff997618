// The parameters of metaballs and isosurfaces, and the motions of the balls.
//
// The balls move in a box two metres wide that stands on the floor. A ball is one element of each of three arrays:
//   balls        float4   its centre and its radius, which is negative for a ball that takes away
//   velocities   float4   x, y, z and its phase: how far it is through its flight or its round, from 0 to 1
//   colors       float4   linear red, green and blue
//
// @group Surface
// @param choice source = balls {balls, volume} reset  Moving balls, or the volume that is open. With none open, an atomic orbital stands in.
// @param double iso = 0.4 [-3.4e38, 3.4e38] slider=[0.02, 1.5]   The threshold: the surface lies where the field has this value, in a volume's own units.
// @default 0.05 if=source:volume
//
// @group Balls if=source:balls
// @param int    balls = 28 [1, 100000] log reset gpu=44                Number of balls.
// @param int    resolution = 60 [8, 2048] log slider=[8, 512] small=104 medium=192 gpu=208  Samples along each side of the grid.
// @param int    export_resolution = 0 [0, 2048]                        The same for an export; 0 exports what is shown.
// @param float  radius = 1.4 [0.1, 4] log unit=m   How far one ball alone would reach. Many share that volume, so each reaches this over the cube root of their number.
// @param float  variety = 0.5  [0, 0.9]            How much smaller than that a ball may be.
// @param float  stiffness = 1 [0.1, 10] log        The field at a ball's centre. Stiff balls are larger and blend less.
// @param choice falloff = cubic {quadratic, wyvill, cubic, quartic}    How the field fades with distance, from broad to tight.
// @param float  negative = 0 [0, 0.9]              The share of the balls that carve the surface instead of adding to it.
//
// @group Motion if=source:balls
// @param choice motion = orbits {orbits, lava, fountain} reset         What moves the balls.
// @param float  speed = 1 [0, 4]                   How fast time passes for them.
// @param float  spread = 1 [0, 2] slider=[0.2, 2]  How far from the middle they go. The surface is capped where they leave the grid.
// @param float  bounce = 0.4  [0, 0.9] if=motion:fountain              The share of its speed that a ball keeps on the floor.
//
// @group Volume if=source:volume
// @param bool   cap = false                        Closes the surface where it meets the volume's boundary.
// @param int    sample_step = 1 [1, 16]            Shows only every so-manyth sample along each axis, for speed. An export uses all.
// @param choice up = z {z, y, x, minus_z, minus_y, minus_x}            The file's axis that points up on screen. An export keeps the file's frame.
//
// @group Look
// @param choice view = smooth {smooth, flat, wireframe, normals, points, rays}   The surface in four ways, the field as a cloud of points, or the field rendered directly by rays.
// @param choice material = chrome {chrome, glass, wax} if=view:smooth,flat       What the surface is made of.
// @default wax if=source:volume
// @param float  glow = 0 [0, 4] if=view:smooth,flat            Light that the surface gives off itself.
// @param color  backdrop = #6c7898                             The colour of the floor and the walls.
// @param gradient colors = "0:#ffd27a 0.25:#ff9a62 0.5:#ff6fae 0.75:#a68cff 1:#62dcff" if=source:balls   The colours that the balls take theirs from.
// @param color  color = #ecdcc4 if=source:volume if=view:smooth,flat,wireframe   The colour of a volume's surface.
// @param gradient transfer = "0.02:#3070d000 0.08:#58a8f020 0.2:#f0607060 0.45:#ffc078d0 1:#fffaf0" if=view:points,rays   The colour and opacity of each value, from the lowest to the highest.
// @param float  density = 40 [1, 1000] log if=view:rays                How quickly opaque values stop a ray.
//
// @group Raw file if=source:volume
// @param text   raw_size = ""                      The samples of a .raw file, as 256x256x128. If empty, they come from its name.
// @param choice raw_type = named {named, uint8, int8, uint16, int16, uint32, int32, float32, float64}   Their type, unless the file's name gives it.
// @param choice raw_byte_order = little {little, big}                  Which end of a sample comes first.
// @param vec3   raw_spacing = (1, 1, 1) [0.000001, 1000000] slider=[0.1, 5]   The distance between samples along each axis, also for a header that gives none.

#include "common/random.cl"
#include "common/time.cl"

#define TAU 6.2831853f
#define MIDDLE (float3)(0, 1, 0)

#define SPRING 30.0f // Pulls a ball to its place on its round, in 1/s².
#define DAMPING 7.0f // In 1/s.
#define GRAVITY 3.0f // Slow motion, so that the eye can follow a drop.
#define FLIGHT_SECONDS 3.2f
#define JET_HEIGHT 1.7f
#define JETS 5

// Which random number of a ball's stream decides what.
enum { DRAW_PHASE, DRAW_SIZE, DRAW_TINT, DRAW_PACE, DRAW_DISTANCE, DRAW_BEARING, DRAW_TILT, DRAW_SWAY };

typedef struct {
    float3 position;
    float3 velocity;
    float phase;
    int jet;
} Motion;

float3 on_circle(float turns) {
    return (float3)(cos(TAU * turns), 0, sin(TAU * turns));
}

// An ellipse around the middle, in a plane of the ball's own.
float3 place_in_orbit(const Params* params, uint key, float phase) {
    const float rise = 2 * random_float(key, DRAW_TILT) - 1;
    const float bearing = random_float(key, DRAW_BEARING);
    const float3 major = on_circle(bearing) * sqrt(1 - rise * rise) + (float3)(0, rise, 0);
    const float3 minor = on_circle(bearing + 0.25f) * (0.25f + 0.6f * random_float(key, DRAW_SWAY));
    const float size = params->spread * (0.35f + 0.48f * sqrt(random_float(key, DRAW_DISTANCE)));
    return MIDDLE + size * (major * cos(TAU * phase) + minor * sin(TAU * phase));
}

// Wax lingers in the warm pool, rises near the axis, lingers under the top and sinks further out.
float3 place_in_lamp(const Params* params, uint key, float phase) {
    const float top = 0.15f + 1.6f * smoothstep(0.3f, 0.6f, random_float(key, DRAW_TILT));
    const float height = top * (smoothstep(0.15f, 0.55f, phase) - smoothstep(0.6f, 1.0f, phase));
    const float distance = sqrt(random_float(key, DRAW_DISTANCE)) * (0.62f - 0.08f * height - 0.14f * sin(TAU * phase));
    const float bearing = random_float(key, DRAW_BEARING) + 0.06f * cos(TAU * phase);
    return on_circle(bearing) * (distance * params->spread) + (float3)(0, height + 0.03f, 0);
}

float3 place_on_round(const Params* params, uint key, float phase) {
    return params->motion == MOTION_LAVA ? place_in_lamp(params, key, phase) : place_in_orbit(params, key, phase);
}

void follow_round(const Params* params, uint key, float seconds, Motion* ball) {
    const float rounds_per_second = params->motion == MOTION_LAVA ? 0.035f : 0.11f;
    ball->phase += seconds * rounds_per_second * (0.7f + 0.6f * random_float(key, DRAW_PACE));
    ball->phase -= floor(ball->phase);
    const float3 pull = SPRING * (place_on_round(params, key, ball->phase) - ball->position);
    ball->velocity += (pull - DAMPING * ball->velocity) * seconds;
    ball->position += ball->velocity * seconds;
}

void launch(const Params* params, uint key, Motion* ball) {
    const float lean = 0.92f + 0.08f * random_float(key, DRAW_DISTANCE);
    const float3 outward = on_circle((float)ball->jet / JETS + 0.012f * random_float(key, DRAW_SWAY)) * lean;
    const float climb = sqrt(2 * GRAVITY * JET_HEIGHT) * (1 - 0.03f * random_float(key, DRAW_PACE));
    ball->position = outward * 0.06f;
    ball->velocity = outward * (0.3f * params->spread) + (float3)(0, climb, 0);
}

void fly(const Params* params, uint key, float seconds, Motion* ball) {
    ball->phase += seconds / FLIGHT_SECONDS;
    if (ball->phase >= 1) { // The rest of the step goes to the new flight, so that a stream does not come in pulses.
        ball->phase -= 1;
        seconds = ball->phase * FLIGHT_SECONDS;
        launch(params, key, ball);
    }
    ball->velocity.y -= GRAVITY * seconds;
    ball->position += ball->velocity * seconds;
    if (ball->position.y < 0 && ball->velocity.y < 0) {
        ball->position.y *= -params->bounce;
        ball->velocity *= (float3)(0.4f, -params->bounce, 0.4f);
    }
}

void advance(const Params* params, uint key, float seconds, Motion* ball) {
    if (params->motion == MOTION_FOUNTAIN) {
        fly(params, key, seconds, ball);
    } else {
        follow_round(params, key, seconds, ball);
    }
}

// Puts each ball part of the way through its motion, so that the first frame looks like any other.
kernel void start_balls(Params params, uint seed, global float4* balls, global float4* velocities) {
    const uint i = get_global_id(0);
    if (i >= params.balls) {
        return;
    }
    const uint key = random_key(seed, i);
    const float phase = (i + random_float(key, DRAW_PHASE)) / params.balls;
    Motion ball = {place_on_round(&params, key, phase), (float3)(0), phase, i % JETS};
    if (params.motion == MOTION_FOUNTAIN) {
        const int steps = phase * FLIGHT_SECONDS / STEP_SECONDS + 1;
        ball.phase = 0;
        launch(&params, key, &ball);
        for (int step = 0; step < steps; ++step) {
            fly(&params, key, phase * FLIGHT_SECONDS / steps, &ball);
        }
    }
    balls[i] = (float4)(ball.position, 0);
    velocities[i] = (float4)(ball.velocity, ball.phase);
}

// The ball numbered `held` stays at `hand` instead. With no steps, this only brings radii and colours up to date.
kernel void move_balls(Params params, uint seed, int steps, float largest_radius, int held, float3 hand,
                       global const float4* palette, global float4* balls, global float4* velocities,
                       global float4* colors) {
    const int i = get_global_id(0);
    if (i >= params.balls) {
        return;
    }
    const uint key = random_key(seed, i);
    Motion ball = {balls[i].xyz, velocities[i].xyz, velocities[i].w, i % JETS};
    if (i == held) {
        ball = (Motion){hand, (float3)(0), ball.phase, ball.jet};
    } else {
        for (int step = 0; step < steps; ++step) {
            advance(&params, key, STEP_SECONDS * params.speed, &ball);
        }
    }

    float radius = largest_radius * (1 - params.variety * random_float(key, DRAW_SIZE));
    float tint = random_float(key, DRAW_TINT);
    if (params.motion == MOTION_FOUNTAIN) { // A drop swells out of the nozzle and dries up at the end.
        radius *= smoothstep(-0.03f, 0.03f, ball.phase) * (1 - smoothstep(0.85f, 1.0f, ball.phase));
        tint = mix(tint, ball.phase, 0.85f);
    } else if (params.motion == MOTION_LAVA) {
        tint = mix(tint, clamp(ball.position.y / 1.8f, 0.0f, 1.0f), 0.85f);
    }
    const bool carves = (int)((i + 1) * params.negative) > (int)(i * params.negative);
    balls[i] = (float4)(ball.position, carves ? -radius : radius);
    velocities[i] = (float4)(ball.velocity, ball.phase);
    colors[i] = palette[(int)(tint * (PALETTE_SIZE - 1) + 0.5f)];
}
