// Magnifies the texels that the kernels coloured. Large cells become rounded squares with a glow, on a grid.

layout(binding = 0) uniform sampler2D texels;

uniform vec2 top_left;      // Where the picture's top left corner is, in texels.
uniform float height;       // Of the picture, in pixels.
uniform float texel_pixels; // The side of a texel.
uniform float roundness;    // From 0 for small cells to 1 for large ones.
uniform float grid;         // The strength of the lines.
uniform vec3 background;
uniform vec4 universe; // Its left, top, right and bottom edges, in pixels.

out vec4 color;

vec3 texel_color(vec2 place) {
    return textureLod(texels, place / textureSize(texels, 0), 0).rgb;
}

void main() {
    const vec2 pixel = vec2(gl_FragCoord.x, height - gl_FragCoord.y);
    const vec2 place = top_left + pixel / texel_pixels;
#if LARGE_CELLS
    const vec2 from_centre = abs(fract(place) - 0.5);
    const float radius = 0.24 * roundness;
    const float outside = length(max(from_centre - (0.5 - 0.06 * roundness - radius), 0.0)) - radius;
    const float body = mix(1.0, clamp(0.5 - outside * texel_pixels, 0.0, 1.0), roundness);
    const float line = clamp(1.0 - (0.5 - max(from_centre.x, from_centre.y)) * texel_pixels, 0.0, 1.0);
    const vec3 cell = texelFetch(texels, ivec2(place), 0).rgb;
    const vec3 glow = mix(background, texel_color(place), 0.4) + grid * line;
    vec3 shown = max(mix(background, cell, body), glow);
#else
    // Blends only within a pixel of the edge between two texels.
    const vec2 edge = round(place);
    vec3 shown = texel_color(edge + clamp((place - edge) * texel_pixels, -0.5, 0.5));
#endif
    const vec2 beyond = max(universe.xy - pixel, pixel - universe.zw);
    const float gap = max(beyond.x, beyond.y);
    if (gap > 0) {
        shown = gap < 1.5 ? background + 0.2 : background * 0.4;
    }
    color = vec4(shown, 1);
}
