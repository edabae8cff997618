// A strange attractor: every particle follows the same equations from a slightly different start, and they spread
// over a shape that none ever leaves. The renderers read `count` and `brightness`.
//
// @param choice system = lorenz {lorenz, thomas, aizawa} reset   The equations.
// @param int count = 250000 [1, 100000000] log reset gpu=10000000   Number of particles.
// @param float pace = 1 [0, 3]                    How fast they move.
// @param float brightness = 0.6 [0.01, 100] log   The light of them all together.

#define PARTICLES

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
    if (s.frame == 0) {
        it.position = 2 * random_float3(s.key, 0) - 1;
    }
    const float seconds = p.pace / 60;
    it.velocity = flow(p.system, it.position + flow(p.system, it.position) * (seconds / 2)); // The midpoint method.
    it.position += it.velocity * seconds;
    const float3 hue = rainbow(0.62f + 0.09f * fast_length(it.velocity));
    it.color = hue * hue;
    return it;
}
