// The parameters of the particle simulation, and the layout that all its behaviours and renderers share.
//
// A particle is one element of each of three arrays, 36 bytes in all:
//   positions   float4   x, y, z and the radius that it is drawn with, which is 0 while it is dead
//   velocities  float4   x, y, z and one number that belongs to the behaviour
//   colors      uint     the square roots of red, green and blue light, and its opacity
//
// @group Particles
// @param int    count = 400000 [1, 500000000] log reset gpu=20000000   Number of particles.
//
// @group Emitter
// @param choice shape = disc {point, sphere, disc, box}                Where particles are born.
// @param vec3   origin = (0, 0.05, 0) [-10, 10] unit=m                 The centre of the emitter.
// @param float  emitter_size = 0.12 [0.01, 10] log unit=m if=shape:sphere,disc,box   The emitter's radius.
// @param float  rate = 1 [0, 1]            The share of the particles that is born in each lifetime.
// @param float  lifetime = 4 [0.05, 30] log unit=s                     The longest that a particle lives.
// @param float  speed = 8.2 [0, 30] unit=m/s                           Speed at birth.
// @param float  spread = 17 [0, 180] unit=°                            The widest angle from straight up.
// @param float  scatter = 0.07 [0, 1]      How much speeds and directions differ at random.
// @param int    jets = 9 [0, 64]           Gathers the spray into this many turning jets; 0 fills the cone.
// @param int    bursts = 0 [0, 64]         Releases particles together in this many shells; 0 is a steady flow.
//
// @group Forces
// @param float  gravity = 9.81 [0, 50] unit=m/s²                       Downward pull.
// @param float  drag = 0.12 [0, 10] unit=/s                            How quickly particles take the air's velocity.
// @param vec3   wind = (0, 0, 0) [-20, 20] unit=m/s                    The air's velocity. It acts through drag.
// @param float  turbulence = 0 [0, 20] unit=m/s    The speed of swirling curl noise in the air. It acts through drag.
// @param float  eddy_size = 3 [0.2, 20] log unit=m                     The size of the largest swirls.
// @param float  vortex = 0 [-30, 30] unit=m/s      The speed of a whirlwind around the Y axis. It acts through drag.
// @param float  attraction = 0 [-100, 100] unit=m/s²                   The attractor's pull from a metre away.
// @param vec3   attractor = (0, 3, 0) [-10, 10] unit=m                 Where the attractor is.
// @param float  mouse_attraction = 0 [-100, 100] unit=m/s²             The pull of an attractor that follows the mouse.
//
// @group Obstacles
// @param bool   has_floor = true                                       Whether particles bounce at a height of 0.
// @param float  ball_radius = 0 [0, 5] unit=m                          The radius of a solid ball; 0 for none.
// @param vec3   ball = (0, 2, 0) [-10, 10] unit=m                      Where the ball is.
// @param float  bounce = 0.42 [0, 1]                                   The share of its speed that a particle keeps.
// @param float  friction = 0.12 [0, 1]                                 How much a hit slows sliding.
//
// @group Look
// @param choice renderer = auto {auto, sprites, spheres, splat}   GL draws sprites and spheres from shared vertex buffers; a kernel splats larger counts into a shared texture.
// @param gradient colors = "0:#fff3d6 0.12:#ffb347 0.32:#ff5a3c 0.5:#d8347f 0.75:#5b4be0c0 1:#1f8fff00"   Colour and opacity over a particle's life.
// @param float  radius = 0.02 [0.001, 0.5] log unit=m                  The radius of a sprite or sphere at birth.
// @param float  growth = 0.6 [0, 4]                                    The radius at death, as a multiple of that.
// @param float  brightness = 1 [0.01, 100] log                         The light of all the particles together.
// @param float  view_distance = 8.5 [1, 100] log unit=m                How far away the camera starts.
// @param float  view_height = 1.55 [-10, 10] unit=m                    The height of the point that it looks at.

#include "common/color.cl"
#include "common/random.cl"

#define STEP_SECONDS (1.0f / 60)

// Storing square roots keeps dark colours smooth in eight bits.
uint pack_light(float4 light) {
    return pack_color((float4)(sqrt(light.xyz), light.w));
}

// Linear light, dimmed by its opacity.
float3 unpack_light(uint color) {
    const float4 stored = unpack_color(color);
    return stored.xyz * stored.xyz * stored.w;
}

// Turns back a particle that has gone `depth` into a surface. Friction is Coulomb's: it grows with the hit.
void rebound(float3* position, float3* velocity, float3 normal, float depth, float bounce, float friction) {
    *position += normal * depth;
    const float approach = -dot(*velocity, normal);
    if (approach > 0) {
        const float3 sliding = *velocity + normal * approach;
        const float slowing = friction * (1 + bounce) * approach * rsqrt(dot(sliding, sliding) + 1e-12f);
        *velocity = sliding * fmax(1 - slowing, 0.0f) + normal * (approach * bounce);
    }
}
