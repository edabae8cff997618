// A strange attractor: every particle follows the same equations, and is drawn onto a shape that none ever leaves.
// Particles set out one after another from a few places, and so trace paths. The renderers read `count` and
// `brightness`.
//
// @param choice system = lorenz {lorenz, thomas, aizawa} reset   The equations.
// @param int count = 250000 [1, 100000000] log reset small=1500000 medium=8000000 gpu=10000000   Number of particles.
// @param int paths = 70 [1, 100000] log small=200 gpu=500   Places that they set out from. With many, they form a mist.
// @param float pace = 1 [0, 3]                    How fast they move.
// @param float brightness = 0.6 [0.01, 100] log   The light of them all together.

#define PARTICLES
#define LIFETIME 600 // In steps.

// Each system is moved and scaled to about two metres around the origin, with its own Z upwards.
INLINE float3 flow(int system, float3 at) {
    if (system == SYSTEM_LORENZ) {
        const float3 v = at.xzy * 10 + (float3)(0, 0, 25);
        return (float3)(10 * (v.y - v.x), v.x * (28 - v.z) - v.y, v.x * v.y - 8.0f / 3 * v.z).xzy * 0.025f;
    }
    if (system == SYSTEM_THOMAS) {
        return native_sin(2 * at.yzx) - 0.38f * at;
    }
    const float3 v = at.xzy / 1.6f + (float3)(0, 0, 0.65f);
    const float rise = 0.6f + 0.95f * v.z - v.z * v.z * v.z / 3 - (v.x * v.x + v.y * v.y) * (1 + 0.25f * v.z) +
                       0.1f * v.z * v.x * v.x * v.x;
    return (float3)((v.z - 0.7f) * v.x - 3.5f * v.y, 3.5f * v.x + (v.z - 0.7f) * v.y, rise).xzy * 1.2f;
}

Particle move(Particle it, Sketch s, Params p) {
    const uint path = random_key(s.seed, s.index % p.paths);
    const float delay = LIFETIME * (s.index / (float)p.count);
    const float age = s.frame % LIFETIME - delay + (s.frame % LIFETIME < delay ? LIFETIME : 0);
    float seconds = p.pace / 60;
    if (s.frame < delay || age < 1) {
        it.position = 2.4f * random_float3(path, 0) - 1.2f;
        seconds *= s.frame < delay ? 0 : age;
    }
    it.velocity = flow(p.system, it.position + flow(p.system, it.position) * (seconds / 2)); // The midpoint method.
    it.position += it.velocity * seconds;
    const float3 hue = rainbow(0.56f + 0.11f * fast_length(it.velocity) + 0.1f * random_float(path, 3));
    it.color = s.frame < delay ? 0 : hue * hue * ramp(-15, 120, age) * ramp(LIFETIME, LIFETIME - 60, age);
    return it;
}
