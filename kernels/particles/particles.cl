// The parameters of the particle simulation, and the layout that all its behaviours and renderers share.
//
// A particle is one element of each of three arrays, 36 bytes in all:
//   positions   float4   x, y, z and the radius that it is drawn with, which is 0 while it is dead
//   velocities  float4   x, y, z and one number that belongs to the behaviour
//   colors      uint     the square roots of red, green and blue light, and its opacity
//
// @group Particles
// @param choice behaviour = emitter {emitter, gravity, collisions, liquid} reset   What moves the particles.
// @param int count = 400000 [1, 500000000] log reset small=3000000 medium=16000000 gpu=20000000   Number of particles.
//   @default 4096 small=16384 medium=49152 gpu=65536 if=behaviour:gravity
//   @default 2500 small=8000 gpu=30000 if=behaviour:collisions
//   @default 3000 small=20000 medium=120000 gpu=300000 if=behaviour:liquid
//
// @group Emitter if=behaviour:emitter
// @param choice shape = disc {point, sphere, disc, box}     Where particles are born.
// @param vec3 origin = (0, 0.02, 0) [-10, 10] unit=m        The centre of the emitter.
// @param float emitter_size = 0.08 [0.01, 10] log unit=m if=shape:sphere,disc,box   The emitter's radius.
// @param float rate = 1 [0, 1]                    The share of the particles that is born in each lifetime.
// @param float lifetime = 3.6 [0.05, 30] log unit=s         The longest that a particle lives.
// @param float speed = 9.2 [0, 30] unit=m/s                 Speed at birth.
// @param float speed_variation = 0.35 [0, 1]                How much slower some are.
// @param float spread = 19 [0, 180] unit=°                  The widest angle from straight up.
// @param int strands = 70 [0, 5000] log small=120 gpu=160   Gathers particles into threads that each follow one path; 0 for a mist.
// @param float scatter = 0.04 [0, 1] log                    How far particles stray from their strand.
// @param float spin = 3 [-60, 60] unit=/min                 Turns of the emitter around the Y axis.
// @param int bursts = 0 [0, 64]                   Releases particles in this many shells a lifetime; 0 for a steady flow.
// @param float embers = 0 [0, 1]                  The share of the particles that drop behind on the way, and fade there.
//
// @group Forces if=behaviour:emitter,collisions,liquid
// @param float gravity = 9.81 [0, 50] unit=m/s²             Downward pull.
// @param float tilt = 0 [0, 45] unit=° if=behaviour:collisions,liquid   Rocks gravity from side to side by this much.
//   @default 24 if=behaviour:collisions
// @group Forces if=behaviour:emitter
// @param float drag = 0.12 [0, 10] unit=/s                  How quickly particles take the air's velocity.
// @param vec3 wind = (0, 0, 0) [-20, 20] unit=m/s           The air's velocity. It acts through drag.
// @param float turbulence = 0 [0, 20] unit=m/s    The speed of swirling curl noise in the air. It acts through drag.
// @param float eddy_size = 3 [0.2, 20] log unit=m           The size of the largest swirls.
// @param float vortex = 0 [-30, 30] unit=m/s      The speed of a whirlwind around the Y axis. It acts through drag.
// @param float attraction = 0 [-100, 100] unit=m/s²         The attractor's pull from a metre away.
// @param vec3 attractor = (0, 3, 0) [-10, 10] unit=m        Where the attractor is.
// @param float mouse_attraction = 0 [-100, 100] unit=m/s²   The pull of an attractor that follows the mouse.
//
// @group Obstacles if=behaviour:emitter
// @param bool has_floor = true                              Whether particles bounce at a height of 0.
// @param float ball_radius = 0 [0, 5] unit=m                The radius of a solid ball; 0 for none.
// @param vec3 ball = (0, 2, 0) [-10, 10] unit=m             Where the ball is.
// @param float bounce = 0.45 [0, 1]                         The share of its speed into a surface that a particle keeps.
// @param float friction = 0.1 [0, 1]                        How much a hit slows sliding.
//
// @group Gravity if=behaviour:gravity
// @param choice model = galaxies {plummer, disc, galaxies} reset   A round cluster, one galaxy, or two that collide.
// @param float softening = 0.1 [0.01, 1] log unit=m      Bodies nearer than this pull less, not more.
// @param float pace = 1 [0.05, 4] log                       Simulated seconds in each real one. Less is more exact.
//
// @group Contacts if=behaviour:collisions
// @param float spring = 0.8 [0.1, 1]        How hard touching spheres push apart, as a share of the most that is stable.
// @param float damping = 0.6 [0, 1]                         How much of an impact is soaked up.
// @param float shear = 0.4 [0, 1]                          How much touching spheres resist sliding.
//
// @group Liquid if=behaviour:liquid
// @param float viscosity = 0.12 [0.02, 1] log               From water to syrup.
//
// @group Look
// @param choice renderer = auto {auto, sprites, spheres, splat, surface, stars}   GL draws sprites and spheres from shared vertex buffers. Kernels splat larger counts into a shared texture, wrap a liquid in a surface, or show each body of a galaxy as many stars.
//   @default auto if=behaviour:emitter,gravity
// @param gradient colors = "0:#fff0cc 0.1:#ffb347 0.3:#ff6238 0.5:#e0307f 0.72:#6a4cf0 1:#1f8fff00"   Colour and opacity over an emitted particle's life, from a galaxy's centre outwards, across the spheres, or by a liquid's speed.
//   @default "0:#ffd9a0 0.12:#ffb878 0.3:#c8b8ff 0.55:#6aa0ff 1:#3d6bff" if=behaviour:gravity
//   @default "0:#ff4f5e 0.25:#ffb02e 0.5:#36d6a0 0.75:#3a8dff 1:#a45cff" if=behaviour:collisions
//   @default "0:#0a84bc 0.45:#28b4dc 0.75:#a8ecff 1:#ffffff" if=behaviour:liquid
// @param float hue_variation = 0 [0, 1] if=behaviour:emitter      Tints each strand or shell with its own hue.
// @param float radius = 0.02 [0.001, 0.5] log unit=m if=behaviour:emitter,gravity   The radius of a sprite, a sphere or a body's cloud of stars.
//   @default 0.11 small=0.075 gpu=0.05 if=behaviour:gravity
// @param float growth = 0.6 [0.01, 4] if=behaviour:emitter        The radius at death, as a multiple of that at birth.
// @param float brightness = 1.6 [0.01, 100] log               The light of all the sprites or splats together.
//   @default 0.9 if=behaviour:gravity
// @param float view_distance = 7.6 [1, 100] log unit=m if=behaviour:emitter   How far away the camera starts.
// @param float view_height = 1.5 [-10, 10] unit=m if=behaviour:emitter      The height of the point that it looks at.

#include "common/color.cl"
#include "common/lanes.cl"
#include "common/random.cl"
#include "common/runs.cl"
#include "common/time.cl"

typedef struct {
    float3 position;
    float3 velocity;
} Motion;

// Linear light, dimmed by its opacity. Storing square roots keeps dark colours smooth in eight bits.
float3 unpack_light(uint color) {
    const float4 stored = unpack_color(color);
    return stored.xyz * stored.xyz * stored.w;
}

INLINE uint with_opacity(uint color, float share) {
    return (color & 0xffffff) | (uint)(int)((share < 1 ? share : 1) * (color >> 24)) << 24;
}

// The colour at `place` along the `colors` parameter; the last one past its end.
uint shade(global const uint* gradient, float place) {
    return gradient[place < 1 ? (int)(place * GRADIENT_SIZE) : GRADIENT_SIZE - 1];
}

float cosine_of_turns(float turns) {
    return native_cos(2 * M_PI_F * turns);
}

// The unit vector with this Y, turned from the X axis towards Z.
float3 direction_at(float y, float turns) {
    const float across = sqrt(fabs(1 - y * y));
    return (float3)(across * cosine_of_turns(turns), y, across * cosine_of_turns(turns - 0.25f));
}
