// The kernel around a sketch, which stands just above this file. One kernel does every job, so that an edit has
// only one to compile.

#ifndef PASSES
#define PASSES 0
#endif
#ifndef REPEATS
#define REPEATS 1
#endif
#if PASSES < 0 || PASSES > 4 || REPEATS < 1 || REPEATS > 256
#error PASSES must be from 0 to 4, and REPEATS from 1 to 256
#endif

// Jobs 1 to 4 are the passes.
enum { JOB_PAINT = 0, JOB_DESCRIBE = 5, JOB_MOVE = 6 };

typedef struct {
    float4 centre;   // Two floats and what each left out of a double.
    float4 to_texel; // A factor and an offset for each axis.
    int4 image_sizes;
    int2 size;
    float2 mouse;
    float pixel_width;
    float radius;
    int mouse_down, frame, still, kind;
    uint seed, count;
} Job;

kernel void run_sketch(Params params, Job job, global const float4* layer1, global const float4* layer2,
                       global const float4* layer3, global const float4* layer4, global const uint* image,
                       global const uint* second_image, global float4* written, global float4* velocities,
                       global uint* colors) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const uint index = at.y * job.size.x + at.x;
    if (at.x >= job.size.x || index >= job.count) {
        return;
    }
    const float2 from_centre = convert_float2(2 * at + 1 - job.size) / 2;
    const real2 place = (real2)(job.centre.x, job.centre.y) + (real2)(job.centre.z, job.centre.w) +
                        (real2)(from_centre.x, from_centre.y) * job.pixel_width;
    const Sketch s = {.pixel = at,
                      .size = job.size,
                      .position = convert_float2(place),
                      .precise_position = place,
                      .pixel_width = job.pixel_width,
                      .texel = convert_int2(floor(from_centre * job.to_texel.xy + job.to_texel.zw)),
                      .mouse = job.mouse,
                      .mouse_down = job.mouse_down,
                      .time = job.frame / 60.0f,
                      .frame = job.frame,
                      .still = job.still,
                      .index = index,
                      .key = random_key(job.seed * 0x9e3779b9u + job.frame, index),
                      .seed = job.seed,
                      .image_sizes = job.image_sizes,
                      .layers = {layer1, layer2, layer3, layer4},
                      .images = {image, second_image}};

    switch (job.kind) {
#ifdef PARTICLES
    case JOB_DESCRIBE:
        *written = (float4)(0, 1, 1, 0);
        break;
    case JOB_MOVE: {
        const float3 root = unpack_color(colors[index]).xyz;
        const Particle moved = move((Particle){written[index].xyz, velocities[index].xyz, root * root}, s, params);
        written[index] = (float4)(moved.position, job.radius);
        velocities[index].xyz = moved.velocity;
        colors[index] = pack_color((float4)(sqrt(moved.color), 1));
        break;
    }
#else
    case JOB_DESCRIBE:
        *written = (float4)(PASSES, REPEATS, 0, 0);
        break;
    case JOB_PAINT:
        colors[index] = pack_color((float4)(pixel(s, params), 1));
        break;
#define PASS(number)                                                                                                   \
    case number:                                                                                                       \
        written[index] = pass##number(s, params);                                                                      \
        break;
#if PASSES >= 1
        PASS(1)
#endif
#if PASSES >= 2
        PASS(2)
#endif
#if PASSES >= 3
        PASS(3)
#endif
#if PASSES >= 4
        PASS(4)
#endif
#endif
    }
}
