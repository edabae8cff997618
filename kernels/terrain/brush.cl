// Changes to the edited region's planes that do not come from erosion.

// Adds a smooth round hill, `amount` tall, to the cells of a box. The centre and the radius are in cells.
kernel void brush(global float* plane, int pitch, int first, int4 box, float2 centre, float radius, float amount,
                  float highest) {
    const int2 cell = box.xy + (int2)(get_global_id(0), get_global_id(1));
    if (any(cell > box.zw)) {
        return;
    }
    const float2 away = (convert_float2(cell) - centre) / radius;
    const float inside = max(1 - dot(away, away), 0.0f);
    const int i = first + cell.y * pitch + cell.x;
    plane[i] = clamp(plane[i] + amount * inside * inside, 0.0f, highest);
}

// Carries the edits over to land that has been generated anew. An opened heightmap has no such land.
kernel void carry_edits(global float* ground, global const float* old_land, global const float* new_land, float scale,
                        int count) {
    const int i = get_global_id(0);
    if (i < count) {
        ground[i] = old_land ? ground[i] * scale + (new_land[i] - old_land[i] * scale) : ground[i] * scale;
    }
}
