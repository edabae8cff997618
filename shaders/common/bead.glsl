// A ball drawn on a point.

struct Bead {
    vec3 normal; // In view space.
    float cover; // The share of this pixel, to write as alpha.
};

// Discards the point's corners.
Bead bead_here() {
    const vec2 offset = vec2(2.0, -2.0) * (gl_PointCoord - 0.5);
    const float facing_squared = 1.0 - dot(offset, offset);
    const float cover = facing_squared / (2.0 * abs(dFdx(offset.x))) + 0.5;
    if (cover < (SOFTWARE_RENDERER == 1 ? 0.5 : 0.1)) {
        discard;
    }
    return Bead(vec3(offset, sqrt(max(facing_squared, 0.0))), SOFTWARE_RENDERER == 1 ? 1.0 : cover);
}

// The highlight of a lamp, whose direction is in view space.
float gloss_on(Bead bead, vec3 lamp) {
    float gloss = max(dot(bead.normal, normalize(lamp + vec3(0.0, 0.0, 1.0))) * 12.0 - 11.0, 0.0);
    gloss *= gloss;
    return 1.4 * gloss * gloss;
}
