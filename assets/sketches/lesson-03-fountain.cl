// Lesson 3. A fountain. Particles do not affect each other, so each is a work-item's whole job.
//
// @param int count = 100000 [100, 20000000] log gpu=2000000
// @param float speed = 6.5 [1, 10] unit=m/s
// @param float spread = 0.9 [0, 3] unit=m/s
// @param float bounce = 0.35 [0, 0.9]
// @param float brightness = 0.3 [0.05, 4] log

#define PARTICLES

#define GRAVITY 9.81f
#define GROUND -1.4f
#define STEP (1.0f / 60)
#define STEPS_OF_LIFE 150

Particle move(Particle it, Sketch s, Params p) {
    // Births are staggered by the index. A random key differs for each particle and step, and needs no state.
    const int age = (s.frame + s.index) % STEPS_OF_LIFE;
    if (age == 0) {
        const float turn = 2 * random_float(s.key, 0);
        const float outwards = p.spread * sqrt(random_float(s.key, 1));
        it.velocity = (float3)(outwards * cospi(turn), p.speed, outwards * sinpi(turn));
        it.position = (float3)(0, GROUND, 0) + it.velocity * STEP * random_float(s.key, 2);
    } else if (age > s.frame) {
        return it; // Not born yet, and black.
    }
    it.velocity.y -= GRAVITY * STEP;
    it.position += it.velocity * STEP;
    if (it.position.y < GROUND) {
        it.position.y = GROUND;
        it.velocity.y *= -p.bounce;
    }
    const float youth = 1 - (float)age / STEPS_OF_LIFE;
    it.color = youth * mix((float3)(0.05f, 0.25f, 1), (float3)(0.7f, 0.95f, 1), youth * youth);
    return it;
}

// The Particles simulation adds wind, eddies and several steps in one launch: see kernels/particles/emitter.cl.
