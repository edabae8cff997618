// A path tracer. Each sample follows one random path from the lens through the scene, and the picture is their mean,
// so it clears while the view stands still.
//
// @param int bounces = 6 [1, 16] gpu=10     The longest path.
// @param float roughness = 0.06 [0, 1]      Of the metal ball.
// @param float refraction = 1.5 [1, 2.5]    The glass ball's index.
// @param color paint = #e8503a              The diffuse ball's colour.
// @param float aperture = 0.12 [0, 0.5]     The lens's radius. A wider one blurs what is out of focus.

#define PROGRESSIVE BY_TIER(1024, 4096, 4096, 4096)
#define TO_SUN ((float3)(-0.72f, 0.52f, -0.46f))
#define SUN_RADIUS 0.2f // In radians. A large sun gives soft shadows, and little noise in what the glass focuses.
#define SUNLIGHT ((float3)(1.5f, 1.15f, 0.8f))

enum { PAINTED, METAL, GLASS, FLOOR, FIRST_MARBLE, NOTHING = FIRST_MARBLE + 4 };

// Centres and radii. The floor is a very large ball.
constant float4 balls[] = {(float4)(-2.1f, 1, -1.2f, 1),        (float4)(2.2f, 1, -0.9f, 1),
                           (float4)(-0.1f, 1, 0.4f, 1),         (float4)(0, -500, 0, 500),
                           (float4)(-1.7f, 0.35f, 1.6f, 0.35f), (float4)(1.9f, 0.3f, 1.3f, 0.3f),
                           (float4)(-0.7f, 0.18f, 2.7f, 0.18f), (float4)(1.2f, 0.55f, -5, 0.6f)};
constant float4 marble_colors[] = {(float4)(0.03f, 0.16f, 0.7f, 0), (float4)(0.03f, 0.55f, 0.4f, 0),
                                   (float4)(0.9f, 0.55f, 0.04f, 0), (float4)(0.85f, 0.85f, 0.85f, 0)};

INLINE int nearest_hit(float3 origin, float3 direction, float* distance) {
    int hit = NOTHING;
    *distance = INFINITY;
    for (int i = 0; i < NOTHING; ++i) {
        const float3 to_centre = balls[i].xyz - origin;
        const float middle = dot(to_centre, direction);
        const float depth_squared = middle * middle - dot(to_centre, to_centre) + balls[i].w * balls[i].w;
        if (depth_squared > 0) {
            const float half_chord = sqrt(depth_squared);
            const float along = middle - half_chord > 0.005f ? middle - half_chord : middle + half_chord;
            if (along > 0.005f && along < *distance) {
                *distance = along;
                hit = i;
            }
        }
    }
    return hit;
}

// Schlick's formula for the share of the light that a smooth surface mirrors.
INLINE float mirrored_share(float cosine, float index) {
    const float head_on = (index - 1) * (index - 1) / ((index + 1) * (index + 1));
    const float slant = 1 - cosine;
    return mix(head_on, 1.0f, slant * slant * slant * slant * slant);
}

INLINE float3 through_glass(float3 direction, float3 normal, float index, float chance) {
    const bool leaving = dot(direction, normal) > 0;
    const float3 facing = leaving ? -normal : normal;
    const float ratio = leaving ? index : 1 / index;
    const float cosine = -dot(direction, facing);
    const float bent_squared = 1 - ratio * ratio * (1 - cosine * cosine);
    if (bent_squared < 0 || chance < mirrored_share(cosine, index)) {
        return direction + 2 * cosine * facing;
    }
    return ratio * direction + (ratio * cosine - sqrt(bent_squared)) * facing;
}

INLINE float3 sky(float3 direction, bool with_sun) {
    const float sunward = dot(direction, TO_SUN);
    const float3 horizon = mix((float3)(0.3f, 0.25f, 0.4f), (float3)(1.3f, 0.62f, 0.3f), 0.5f + 0.5f * sunward);
    const bool is_sun = with_sun && sunward > 1 - SUN_RADIUS * SUN_RADIUS / 2;
    return mix(horizon, (float3)(0.06f, 0.14f, 0.34f), ramp(-0.25f, 0.4f, direction.y)) +
           SUNLIGHT * (is_sun ? 1 / (SUN_RADIUS * SUN_RADIUS) : 0);
}

INLINE float3 color_of(int ball, float3 place, Params p) {
    if (ball == FLOOR) {
        return (coordinate(place.x).cell + coordinate(place.z).cell) & 1 ? 0.46f : 0.2f;
    }
    return ball == PAINTED ? p.paint : marble_colors[ball - FIRST_MARBLE].xyz;
}

INLINE float3 on_sphere(float2 random) {
    const float up = 2 * random.x - 1;
    const float2 around = fast_normalize((float2)(rainbow(random.y).x, rainbow(random.y - 0.25f).x) - 0.5f);
    return (float3)(sqrt(1 - up * up) * around, up);
}

INLINE float4 sample(Sketch s, Params p) {
    const float3 lens = (float3)(p.aperture * on_sphere(random_float3(s.key, 0).xy).xy, 0);
    float3 origin = (float3)(0, 2.4f, 8.4f) + lens;
    float3 direction = fast_normalize((float3)(s.position.x, s.position.y - 0.68f, -3.6f) * 2.1f - lens);
    float3 filter = 1;
    float3 light = 0;
    bool sees_sun = true;
    for (int bounce = 1; bounce <= p.bounces; ++bounce) {
        float distance;
        const int hit = nearest_hit(origin, direction, &distance);
        if (hit == NOTHING) {
            light += filter * sky(direction, sees_sun);
            break;
        }
        origin += distance * direction;
        const float3 normal = (origin - balls[hit].xyz) / balls[hit].w;
        const float3 random = random_float3(s.key, 3 * bounce);
        const float3 anywhere = on_sphere(random.xy);
        const float cosine = -dot(direction, normal);
        sees_sun |= hit == GLASS || hit == METAL;
        if (hit == GLASS) {
            direction = through_glass(direction, normal, p.refraction, random.z);
        } else if (hit == METAL) {
            direction += 2 * cosine * normal + p.roughness * anywhere;
            filter *= (float3)(0.95f, 0.72f, 0.36f);
        } else if (random.z < mirrored_share(cosine, 1.4f)) { // The rest are varnished.
            direction += 2 * cosine * normal;
        } else {
            // Few random paths would find the sun, so one more ray goes straight to it, and the path must then not
            // count it.
            filter *= color_of(hit, origin, p);
            if (nearest_hit(origin, fast_normalize(TO_SUN + SUN_RADIUS * anywhere), &distance) == NOTHING) {
                light += filter * SUNLIGHT * max(dot(normal, TO_SUN), 0.0f);
            }
            sees_sun = false;
            direction = normal + 0.999f * anywhere; // This has Lambert's cosine distribution.
        }
        direction = fast_normalize(direction);
    }
    return (float4)(light, 0);
}

float3 pixel(Sketch s, Params p) {
    const float3 mean = state(s, 1, s.pixel).xyz;
    return sqrt(1.35f * mean / (1 + 0.45f * mean));
}
