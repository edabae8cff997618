// Fills a vertex buffer, for timing its way to GL. `stamp` tells one frame's data from another's.

kernel void write_vertices(global float4* vertices, uint count, float stamp) {
    const uint vertex = get_global_id(0);
    if (vertex < count) {
        vertices[vertex] = (float4)((float)(vertex % 1024) / 1024, stamp, 0, 1);
    }
}
