// A progressive path tracer. Each step follows one more random path through every pixel, and the picture is
// their mean, so it clears while the view stands still.
//
// @param int bounces = 6 [1, 16] gpu=10     The longest path.
// @param float roughness = 0.06 [0, 1]      Of the metal ball.
// @param float refraction = 1.5 [1, 2.5]    The glass ball's index.
// @param color paint = #e8503a              The diffuse ball's colour.

#define PASSES 1

enum { DIFFUSE, METAL, GLASS, FLOOR, NOTHING };

// The centre and radius of the ball of each material. The floor is a very large one.
constant float4 balls[] = {(float4)(-2.1f, 1, -0.4f, 1), (float4)(2.1f, 1, -0.4f, 1), (float4)(0, 1, 0.4f, 1),
                           (float4)(0, -200, 0, 200)};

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

// Bends the ray, or mirrors it with the chance that Schlick's formula gives.
INLINE float3 through_glass(float3 direction, float3 normal, float index, float chance) {
    const bool leaving = dot(direction, normal) > 0;
    const float3 facing = leaving ? -normal : normal;
    const float ratio = leaving ? index : 1 / index;
    const float cosine = -dot(direction, facing);
    const float bent_squared = 1 - ratio * ratio * (1 - cosine * cosine);
    const float head_on = pown((index - 1) / (index + 1), 2);
    if (bent_squared < 0 || chance < mix(head_on, 1.0f, pown(1 - cosine, 5))) {
        return direction + 2 * cosine * facing;
    }
    return ratio * direction + (ratio * cosine - sqrt(bent_squared)) * facing;
}

INLINE float3 sky(float3 direction) {
    const float sun = smoothstep(0.86f, 0.93f, dot(direction, (float3)(-0.55f, 0.7f, 0.45f)));
    return mix((float3)(0.75f, 0.7f, 0.68f), (float3)(0.12f, 0.25f, 0.6f), sqrt(fabs(direction.y))) +
           sun * (float3)(5, 4.3f, 3.4f);
}

float4 pass1(Sketch s, Params p) {
    const float2 spot = s.position + (random_float3(s.key, 0).xy - 0.5f) * s.pixel_width;
    float3 origin = (float3)(0, 2.2f, 8);
    float3 direction = normalize((float3)(spot.x, spot.y - 0.55f, -3.2f));
    float3 filter = 1;
    float3 light = 0;
    for (int bounce = 1; bounce <= p.bounces; ++bounce) {
        float distance;
        const int hit = nearest_hit(origin, direction, &distance);
        if (hit == NOTHING) {
            light = filter * sky(direction);
            break;
        }
        origin += distance * direction;
        const float3 normal = (origin - balls[hit].xyz) / balls[hit].w;
        const float3 random = random_float3(s.key, 3 * bounce);
        const float up = 2 * random.x - 1;
        const float2 around =
            sqrt(1 - up * up) * (float2)(native_cos(2 * M_PI_F * random.y), native_sin(2 * M_PI_F * random.y));
        const float3 anywhere = (float3)(around, up);
        if (hit == GLASS) {
            direction = through_glass(direction, normal, p.refraction, random.z);
        } else if (hit == METAL) {
            direction += p.roughness * anywhere - 2 * dot(direction, normal) * normal;
            filter *= (float3)(0.95f, 0.75f, 0.4f);
        } else {
            direction = normal + 0.999f * anywhere; // This has Lambert's cosine distribution.
            filter *= hit == DIFFUSE ? p.paint : ((int)floor(origin.x) + (int)floor(origin.z)) & 1 ? 0.62f : 0.22f;
        }
        direction = fast_normalize(direction);
    }
    return (float4)(light, 1) + (s.still == 0 ? 0 : state(s, 1, s.pixel));
}

float3 pixel(Sketch s, Params p) {
    const float4 sum = state(s, 1, s.pixel);
    const float3 mean = sum.xyz / fmax(sum.w, 1.0f);
    return sqrt(1.35f * mean / (1 + 0.45f * mean));
}
