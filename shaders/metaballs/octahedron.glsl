// Undoes pack_normal in kernels/metaballs/geometry.cl.
vec3 unfold_octahedron(vec2 spot) {
    const float z = 1.0 - abs(spot.x) - abs(spot.y);
    const vec2 folded = (1.0 - abs(spot.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(spot, vec2(0.0)));
    return normalize(vec3(z < 0.0 ? folded : spot, z));
}
