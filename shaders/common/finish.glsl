// The last step of every scene shader.

// Linear light to screen colours: Krzysztof Narkowicz's fit of the ACES film curve, then a gamma of 2.
vec3 tone_map(vec3 light) {
    const vec3 x = 0.6 * max(light, 0.0);
    return sqrt(min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0));
}

// What to write for this much light. A software renderer has no later pass to map the tones.
vec3 finish(vec3 light) {
#if SOFTWARE_RENDERER
    return tone_map(light);
#else
    return clamp(light, 0.0, 1000.0); // More would overflow a half float in the bloom.
#endif
}
