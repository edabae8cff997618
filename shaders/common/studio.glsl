// The dark studio in which objects stand: its backdrop, and the lamps that they reflect.

const vec3 KEY_LAMP = normalize(vec3(-0.45, 0.8, 0.55));

// The light that comes from the walls in a direction.
vec3 studio_walls(vec3 direction) {
    const float glow = 1.0 / (1.0 + 40.0 * direction.y * direction.y);
    return vec3(0.012, 0.015, 0.026) + glow * vec3(0.022, 0.028, 0.046);
}

// A round lamp with an edge that blurs as `roughness` goes from 0 to 1.
float studio_lamp(vec3 direction, vec3 centre, float cosine_of_radius, float roughness) {
    const float blur = 0.015 + roughness * 0.6;
    return smoothstep(cosine_of_radius - blur, cosine_of_radius + blur, dot(direction, centre));
}

// What a surface reflects in a direction: a warm key lamp, a cool fill, a rim lamp and the ceiling.
vec3 studio_reflection(vec3 direction, float roughness) {
    const vec3 lamps = studio_lamp(direction, KEY_LAMP, 0.92, roughness) * vec3(9.0, 8.2, 7.2) +
                       studio_lamp(direction, normalize(vec3(0.9, 0.25, 0.3)), 0.93, roughness) * vec3(1.4, 2.2, 3.6) +
                       studio_lamp(direction, normalize(vec3(-0.2, 0.3, -0.9)), 0.9, roughness) * vec3(2.6, 2.0, 2.4);
    const vec3 ceiling = smoothstep(-0.1 - roughness, 0.9, direction.y) * vec3(0.3, 0.35, 0.45);
    return studio_walls(direction) + ceiling + lamps * (1.0 - 0.7 * roughness);
}
