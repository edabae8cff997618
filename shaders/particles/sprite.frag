// A soft dot of light, added to what is behind it.

#include "common/dither.glsl"

uniform float exposure;

flat in vec3 centre;
flat in vec4 tint;
out vec4 color;

const float CORE_POWER = 40.0;
const float CORE_SHARE = 0.3;

void main() {
    const vec2 offset = gl_PointCoord * 2.0 - 1.0;
    const float falloff = max(1.0 - dot(offset, offset), 0.0);
    // A bright core in a faint halo, each weighted so that the whole averages 1 over the disc.
    const float halo = falloff * falloff;
    const float core = pow(falloff, CORE_POWER);
    color = vec4(tint.rgb * (tint.a * exposure * mix(3.0 * halo, (CORE_POWER + 1.0) * core, CORE_SHARE)), 1.0);
#if SOFTWARE_RENDERER
    // An 8-bit target would drop a faint sprite altogether. Rounding at random keeps its light on average.
    const float noise = fract(dither(gl_FragCoord.xy) + centre.x * 977.0);
    color.rgb = floor(color.rgb * 255.0 + noise) / 255.0;
#endif
}
