// Lesson 5. A matrix product, three ways. All do the same arithmetic, and differ in how often they fetch a number.
// The profiler (F2) shows their times.
//
// @param int blocks = 2 [1, 32] gpu=8 small=4   The side of a matrix, in blocks of 128.
//
// @buffer float a[128 * blocks, 128 * blocks]
// @buffer float b[128 * blocks, 128 * blocks]
// @buffer float plain[128 * blocks, 128 * blocks]
// @buffer float tiled[128 * blocks, 128 * blocks]
// @buffer float blocked[128 * blocks, 128 * blocks]
//
// @launch make_inputs [128 * blocks, 128 * blocks] n=128*blocks
// @launch multiply_plain [128 * blocks, 128 * blocks] n=128*blocks c=plain
// @launch multiply_tiled [128 * blocks, 128 * blocks] group=[16, 16] n=128*blocks c=tiled
// @launch multiply_blocked [16 * blocks, 16 * blocks] group=[16, 16] n=128*blocks c=blocked
// @check tiled == plain tolerance=1e-4
// @check blocked == plain tolerance=1e-4

kernel void make_inputs(int n, float time, global float* a, global float* b) {
    const int i = get_global_id(1) * n + get_global_id(0);
    const float x = (float)get_global_id(0) / n;
    const float y = (float)get_global_id(1) / n;
    a[i] = cos(26 * x * y + 9 * y * y + time) * 8 / n;
    b[i] = cos(26 * x * y - 14 * (x - 0.4f) * (x - 0.4f));
}

// Two fetches from global memory for each product.
kernel void multiply_plain(int n, global const float* a, global const float* b, global float* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; ++k) {
        sum += a[row * n + k] * b[k * n + column];
    }
    c[row * n + column] = sum;
}

// A group fetches a square of each matrix once, and uses each number 16 times. That is two from local memory.
kernel void multiply_tiled(int n, global const float* a, global const float* b, global float* c) {
    local float from_a[16][16];
    local float from_b[16][16];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    float sum = 0;
    for (int first = 0; first < n; first += 16) {
        from_a[y][x] = a[row * n + first + x];
        from_b[y][x] = b[(first + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k) {
            sum += from_a[y][k] * from_b[k][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}

// A work-item keeps 8 by 8 sums in registers, so 16 numbers from local memory make 64 products. Its rows and columns
// are two runs of four, 64 apart, so that neighbours read neighbouring float4s.
kernel void multiply_blocked(int n, global const float4* a, global const float4* b, global float4* c) {
    local float4 from_a[16][32]; // Turned, so that a column of a lies in a row.
    local float4 from_b[16][32];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int pitch = n / 4;
    const int top = 128 * get_group_id(1);
    const int left = 32 * get_group_id(0);
    const int a_row = (16 * y + x) % 128;
    const int a_column = y / 8 * 2;
    float8 sums[8] = {0};
    for (int first = 0; first < n; first += 16) {
        for (int part = 0; part < 2; ++part) {
            const float4 four = a[(top + a_row) * pitch + first / 4 + a_column + part];
            local float* turned = (local float*)from_a[4 * (a_column + part)] + a_row;
            turned[0] = four.x;
            turned[128] = four.y;
            turned[256] = four.z;
            turned[384] = four.w;
            from_b[y][x + 16 * part] = b[(first + y) * pitch + left + x + 16 * part];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < 16; ++k) {
            const float8 rows = (float8)(from_a[k][y], from_a[k][y + 16]);
            const float8 columns = (float8)(from_b[k][x], from_b[k][x + 16]);
            sums[0] += rows.s0 * columns;
            sums[1] += rows.s1 * columns;
            sums[2] += rows.s2 * columns;
            sums[3] += rows.s3 * columns;
            sums[4] += rows.s4 * columns;
            sums[5] += rows.s5 * columns;
            sums[6] += rows.s6 * columns;
            sums[7] += rows.s7 * columns;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        const int place = (top + i / 4 * 64 + 4 * y + i % 4) * pitch + left + x;
        c[place] = sums[i].lo;
        c[place + 16] = sums[i].hi;
    }
}

// a, b and their product, side by side.
float3 pixel(Sketch s, Params p) {
    const int n = 128 * p.blocks;
    const int which = clamp((int)floor(s.position.x / 1.15f + 1.5f), 0, 2);
    const float2 place = (float2)(s.position.x - 1.15f * (which - 1), -s.position.y) / 1.1f + 0.5f;
    if (any(place < 0) || any(place >= 1)) {
        return (float3)(0.05f, 0.06f, 0.1f);
    }
    const int i = (int)(place.y * n) * n + (int)(place.x * n);
    const float value = which == 0 ? s.buffers.a[i] * n / 8 : which == 1 ? s.buffers.b[i] : s.buffers.blocked[i] / 2;
    const float3 hue = value > 0 ? (float3)(1, 0.6f, 0.2f) : (float3)(0.2f, 0.6f, 1);
    return mix((float3)(0.08f, 0.08f, 0.14f), hue, fmin(fabs(value), 1));
}
