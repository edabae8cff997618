// The pictures that are exported beside a heightmap, with a pixel for each sample.

#include "terrain/materials.cl"

INLINE Floats to_srgb(Floats linear) {
    linear = limited(linear, 0.0f, 1.0f);
    return linear < 0.0031308f ? 12.92f * linear : 1.055f * exp2(log2(linear) / 2.4f) - 0.055f;
}

// Each grid starts APRON samples before the pixels, and `heights` has the same shape as the three maps.
kernel void draw_maps(Params params, constant Spectrum* spectrum, float steepest_up, global const float* heights,
                      global uint* normals, global uint* weights, global uint* colors, global const Grid* grids,
                      int4 shape) {
    Block block;
    if (!find_block(grids, shape, &block)) {
        return;
    }
    Mottle mottle;
    find_mottle(spectrum, past_apron(block.samples), &mottle);
    FOR_EACH_ROW {
        if (block.row + row + 2 * APRON >= shape.y || block.column + LANES + 2 * APRON > shape.x) {
            continue;
        }
        const size_t i = block_index(block, shape, row);
        const Lie lie = lie_of_land(heights + i + APRON * shape.x + APRON, shape.x, spacing_of(block.samples));
        const Materials share = materials(&params, steepest_up, lie, mottle.patches[row], mottle.grain[row]);
        const Colors color = albedo(&params, share, lie, mottle.patches[row], mottle.grain[row]);

        // As OpenGL expects a normal map: green points to the top of the picture, and blue out of it.
        store_lanes(pack_channels(0.5f + 0.5f * lie.normal_x, 0.5f - 0.5f * lie.normal_z, 0.5f + 0.5f * lie.normal_y,
                                  1.0f, 0.5f),
                    normals + i);
        // Rounding the running totals, and taking their differences, makes the four bytes add up to exactly 255.
        const Floats sand_and_grass = share.sand + share.grass;
        const Uints totals =
            pack_channels(share.sand, sand_and_grass, max(1.0f - share.snow, sand_and_grass), 1.0f, 0.5f);
        store_lanes(totals - (totals << 8), weights + i);
        store_lanes(pack_channels(to_srgb(color.r), to_srgb(color.g), to_srgb(color.b), 1.0f, 0.5f), colors + i);
    }
}
