// A soft dot of light, added to what is behind it.

uniform float exposure;

flat in vec4 tint;
out vec4 color;

void main() {
    const vec2 offset = gl_PointCoord * 2.0 - 1.0;
    const float falloff = max(1.0 - dot(offset, offset), 0.0);
    // Three times the falloff squared averages 1 over the disc.
    const vec3 light = tint.rgb * (tint.a * exposure * 3.0 * falloff * falloff);
    color = vec4(light, 1.0);
}
