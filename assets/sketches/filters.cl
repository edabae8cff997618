// Image filters. Drop a picture on the window; Export then filters it at its full size.
//
// @param choice filter = laplacian {negative, laplacian, convolution, crossfade}   What to do to the image.
// @param vec3 top_row = (-2, -1, 0) [-10, 10] if=filter:convolution     The weights of the three pixels above.
// @param vec3 middle_row = (-1, 1, 1) [-10, 10] if=filter:convolution   Those of the pixel and the two beside it.
// @param vec3 bottom_row = (0, 1, 2) [-10, 10] if=filter:convolution    Those of the three below.
// @param float gain = 4 [0, 10] if=filter:laplacian                     Brightens the edges.
// @param float fade = 0.5 [0, 1] if=filter:crossfade                    The share of the second image.
// @param float split = 0 [0, 1]                          Leaves this share of the image, from the left, as it was.

INLINE float3 weigh_row(Sketch s, int down, float3 weights) {
    return weights.x * image_at(s, 0, s.texel + (int2)(-1, down)).xyz +
           weights.y * image_at(s, 0, s.texel + (int2)(0, down)).xyz +
           weights.z * image_at(s, 0, s.texel + (int2)(1, down)).xyz;
}

INLINE float3 convolve(Sketch s, float3 top, float3 middle, float3 bottom) {
    return weigh_row(s, -1, top) + weigh_row(s, 0, middle) + weigh_row(s, 1, bottom);
}

float3 pixel(Sketch s, Params p) {
    const int2 size = image_size(s, 0);
    if (any(s.texel < 0) || any(s.texel >= size)) {
        return 0.08f;
    }
    const float3 original = image_at(s, 0, s.texel).xyz;
    if (s.texel.x < p.split * size.x) {
        return original;
    }
    switch (p.filter) {
    case FILTER_NEGATIVE:
        return 1 - original;
    case FILTER_LAPLACIAN:
        return p.gain * fabs(convolve(s, (float3)(0, 1, 0), (float3)(1, -4, 1), (float3)(0, 1, 0)));
    case FILTER_CONVOLUTION: {
        // Dividing by the sum of the weights keeps the brightness, unless they cancel out.
        const float sum = dot(p.top_row + p.middle_row + p.bottom_row, (float3)1);
        return convolve(s, p.top_row, p.middle_row, p.bottom_row) / (fabs(sum) > 1e-3f ? sum : 1);
    }
    default: // The second image is stretched to the size of the first.
        return mix(original, image_at(s, 1, s.texel * image_size(s, 1) / size).xyz, p.fade);
    }
}
