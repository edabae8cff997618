// What every sketch can use. docs/sketches.md is the guide.
//
// Every accessor checks its bounds, because on a CPU a stray access would end the program.
//
// @group Canvas
// @param int pixel_size = 2 [1, 8] small=2 gpu=1   Screen pixels across each one that the sketch works out in a step. More is quicker.
// @param text image = "" file              A PNG or JPEG for image_at(s, 0, …). Drop one on the window to set it.
// @param text second_image = "" file       Another, for image_at(s, 1, …).

#include "common/color.cl"
#include "common/noise.cl"
#include "common/random.cl"

#if DEVICE_HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 real2;
#else
typedef float real;
typedef float2 real2;
#endif

typedef struct {
    int2 pixel; // From the bottom left corner.
    int2 size;
    float2 position;        // After pan and zoom. At first the centre is 0 and the top edge is at y = 1.
    real2 precise_position; // The same, in double precision where the device has it.
    float pixel_width;      // In the same units.
    int2 texel;             // The pixel of the first image that lies here, from its top left corner.
    float2 mouse;           // A position.
    int mouse_down;         // The right button. The left one pans.
    float time;             // Seconds.
    int frame;              // Steps since the start.
    int still;              // Steps since the view, a parameter or the code changed.
    uint index;             // Of this pixel or particle.
    uint key;               // For random_float(s.key, n): it differs for each pixel, step and seed.
    uint seed;
    int4 image_sizes;
    global const float4* layers[4];
    global const uint* images[2];
#ifdef BUFFER_FIELDS
    struct {
        BUFFER_FIELDS
    } buffers; // Those that the sketch declares. Their bounds are not checked.
#endif
} Sketch;

typedef struct {
    float3 position;
    float3 velocity;
    float3 color; // Linear, from 0 to 1.
} Particle;

// A sketch defines some of these. Declaring them here gets them inlined, which on a CPU is several times faster.
INLINE float3 pixel(Sketch s, Params p);
INLINE float4 pass1(Sketch s, Params p);
INLINE float4 pass2(Sketch s, Params p);
INLINE float4 pass3(Sketch s, Params p);
INLINE float4 pass4(Sketch s, Params p);
INLINE Particle move(Particle it, Sketch s, Params p);

// What pass 1 to 4 last returned for a pixel; 0 at first. The canvas wraps around.
INLINE float4 state(Sketch s, int pass, int2 pixel) {
    global const float4* layer = pass == 1   ? s.layers[0]
                                 : pass == 2 ? s.layers[1]
                                 : pass == 3 ? s.layers[2]
                                             : s.layers[3];
    if ((uint)pixel.x >= (uint)s.size.x || (uint)pixel.y >= (uint)s.size.y) {
        pixel = (pixel % s.size + s.size) % s.size;
    }
    return layer ? layer[pixel.y * s.size.x + pixel.x] : 0;
}

INLINE int2 image_size(Sketch s, int which) {
    return which == 0 ? s.image_sizes.lo : s.image_sizes.hi;
}

// A pixel of image 0 or 1, as screen colours from 0 to 1. The edges extend outwards.
INLINE float4 image_at(Sketch s, int which, int2 texel) {
    const int2 size = image_size(s, which);
    texel = clamp(texel, (int2)0, size - 1);
    return unpack_color((which == 0 ? s.images[0] : s.images[1])[texel.y * size.x + texel.x]);
}

// A smooth cycle of colours with a period of 1.
INLINE float3 rainbow(float place) {
    const float3 turns = place + (float3)(0, 0.1f, 0.2f);
    const float3 triangle = 2 * fabs(turns - ((turns + ROUNDER) - ROUNDER));
    return 1 - triangle * triangle * (3 - 2 * triangle);
}
