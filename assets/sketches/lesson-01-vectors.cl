// Lesson 1. A kernel is the body of a loop. The device runs it once for each index, in any order and many at a time.
//
// @param int n = 1000 [16, 100000] log   Numbers in each vector.
// @param int reach = 20 [1, 200]         Neighbours on each side that a running mean takes in.
// @param float noise = 0.25 [0, 1]
//
// @buffer float wave[n]
// @buffer float jitter[n]
// @buffer float sum[n]
// @buffer float2 running[n]
//
// @launch make_inputs [n]
// @launch add [n] a=wave b=jitter
// @launch measure [n]

kernel void make_inputs(Params p, float time, uint seed, global float* wave, global float* jitter) {
    const int i = get_global_id(0); // Which turn of the loop this is.
    wave[i] = 0.45f * sin(9.0f * i / p.n + time);
    jitter[i] = p.noise * (2 * random_float(random_key(seed, i), 0) - 1) * (0.2f + (float)i / p.n);
}

kernel void add(global const float* a, global const float* b, global float* sum) {
    const int i = get_global_id(0);
    sum[i] = a[i] + b[i];
}

// A work-item may read anything. It writes only its own place, so no two get in each other's way.
kernel void measure(Params p, global const float* sum, global float2* running) {
    const int i = get_global_id(0);
    const int first = max(i - p.reach, 0);
    const int count = min(i + p.reach, p.n - 1) - first + 1;
    float mean = 0;
    for (int j = first; j < first + count; ++j) {
        mean += sum[j] / count;
    }
    float variance = 0;
    for (int j = first; j < first + count; ++j) {
        variance += (sum[j] - mean) * (sum[j] - mean) / count;
    }
    running[i] = (float2)(mean, sqrt(variance));
}

// The sums as dots, their mean as a line, and two deviations either side as a band.
float3 pixel(Sketch s, Params p) {
    const int i = (long)s.pixel.x * p.n / s.size.x;
    const float2 running = s.buffers.running[i];
    const float from_mean = fabs(s.position.y - running.x);
    float3 color = from_mean < 2 * running.y ? (float3)(0.1f, 0.2f, 0.36f) : (float3)(0.05f, 0.06f, 0.1f);
    color = fabs(s.position.y - s.buffers.sum[i]) < 1.2f * s.pixel_width ? (float3)(0.6f, 0.8f, 1) : color;
    return mix((float3)(1, 0.7f, 0.2f), color, smoothstep(0.0f, 2 * s.pixel_width, from_mean));
}
