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
#ifndef BUFFER_ARGUMENTS
#define BUFFER_ARGUMENTS
#endif
#ifndef PROGRESSIVE
#define PROGRESSIVE 0
#endif
#if PROGRESSIVE < 0 || PROGRESSIVE > 65536 || (PROGRESSIVE && PASSES)
#error PROGRESSIVE must be from 1 to 65536, in a sketch without PASSES
#endif

// Jobs 1 to 4 are the passes.
enum { JOB_PAINT = 0, JOB_DESCRIBE = 5, JOB_MOVE = 6, JOB_REFINE = 7, JOB_RESAMPLE = 8 }; // @host

typedef struct {     // @host
    float4 centre;   // Two floats and what each left out of a double.
    float4 to_texel; // A factor and an offset for each axis.
    int4 image_sizes;
    int2 size;
    int2 earlier_size; // Of the layer that is resampled.
    float2 mouse;
    float pixel_width;
    float radius_or_lag; // A particle's radius, or the part of a step by which a picture trails `frame`.
    int mouse_down, frame, still, kind;
    uint seed, count;
    int first_row; // Of this launch.
    int block;     // A work-item that refines has a square of pixels this wide, and samples them in turn.
} Job;

kernel void run_sketch(Params params, Job job, global const float4* layer1, global const float4* layer2,
                       global const float4* layer3, global const float4* layer4, global const uint* image,
                       global const uint* second_image, global float4* written, global float4* velocities,
                       global uint* colors BUFFER_ARGUMENTS) {
    int2 at = (int2)(get_global_id(0), job.first_row + get_global_id(1));
    float2 jitter = 0;
#if PROGRESSIVE
    const int2 corner = at * job.block;
    const int samples_taken = job.still / (job.block * job.block);
    if (job.kind == JOB_REFINE) {
        const int turn = job.still * 11 % (job.block * job.block);
        at = corner + (int2)(turn % job.block, turn / job.block);
        // Multiples of these two, from the plastic number, spread evenly over a square.
        jitter = convert_float2(as_int2((uint)samples_taken * (uint2)(0xc13fa9a9u, 0x91e10da5u))) * 0x1p-32f;
    }
#endif
    const uint index = at.y * job.size.x + at.x;
    if (at.x >= job.size.x || at.y >= job.size.y || index >= job.count) {
        return;
    }
    const float2 from_centre = convert_float2(2 * at + 1 - job.size) / 2 + jitter;
    // Many GPUs are very slow with doubles, so nothing else is derived from this.
    const real2 place = (real2)(job.centre.x, job.centre.y) + (real2)(job.centre.z, job.centre.w) +
                        (real2)(from_centre.x, from_centre.y) * job.pixel_width;
    const Sketch s = {.pixel = at,
                      .size = job.size,
                      .position = job.centre.xy + (job.centre.zw + from_centre * job.pixel_width),
                      .precise_position = place,
                      .pixel_width = job.pixel_width,
                      .texel = convert_int2(floor(from_centre * job.to_texel.xy + job.to_texel.zw)),
                      .mouse = job.mouse,
                      .mouse_down = job.mouse_down,
                      .time = (job.frame - (job.kind == JOB_PAINT ? job.radius_or_lag : 0)) / 60.0f,
                      .frame = job.frame,
                      .still = job.still,
                      .index = index,
                      .key = random_key(job.seed * 0x9e3779b9u + (PROGRESSIVE ? job.still : job.frame), index),
                      .seed = job.seed,
#ifdef BUFFER_VALUES
                      .buffers = {BUFFER_VALUES},
#endif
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
        written[index] = (float4)(moved.position, job.radius_or_lag);
        velocities[index].xyz = moved.velocity;
        colors[index] = pack_color((float4)(sqrt(moved.color), 1));
        break;
    }
#else
    case JOB_DESCRIBE:
        *written = (float4)(PASSES, REPEATS, 0, PROGRESSIVE);
        break;
    case JOB_PAINT:
#ifdef WITHOUT_PIXEL
        colors[index] = pack_color((float4)(0, 0, 0, 1));
#else
        colors[index] = pack_color((float4)(pixel(s, params), 1));
#endif
        break;
    case JOB_RESAMPLE: { // To the same height, about the centre. A wider canvas shows the state wrapping around.
        const int2 size = job.earlier_size;
        const int2 from = convert_int2(floor(from_centre * size.y / job.size.y + convert_float2(size) / 2));
        written[index] = layer1[clamp(from.y, 0, size.y - 1) * size.x + (from.x % size.x + size.x) % size.x];
        break;
    }
#if PROGRESSIVE
    case JOB_REFINE: {
        const float4 value = sample(s, params);
        written[index] = samples_taken == 0 ? value : written[index] + (value - written[index]) / (samples_taken + 1);
        for (int y = corner.y; job.still == 0 && y < min(corner.y + job.block, job.size.y); ++y) {
            for (int x = corner.x; x < min(corner.x + job.block, job.size.x); ++x) {
                written[y * job.size.x + x] = value; // It stands in for those that have no sample yet.
            }
        }
        break;
    }
#endif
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
