// Samples the ground on a batch of grids. Chunks, textures, erosion and exports all take their heights from here,
// which is why they agree exactly wherever they meet.

#include "terrain/ground.cl"

// With `water`, the result is the surface of the region's water.
kernel void sample_heights(Params params, constant Spectrum* spectrum, Edits edits, global const float* edited,
                           global const float* unedited, global const float* water, global float* heights, int first,
                           global const Grid* grids, int4 shape) {
    Block block;
    if (!find_block(grids, shape, &block)) {
        return;
    }
    Floats found[ROWS];
    ground(&params, spectrum, spectrum->octaves, &edits, edited, unedited, block.samples, 0, found);
    add_edits(&edits, water, 0, block.samples, 0, found);
    FOR_EACH_ROW {
        if (block.row + row < shape.y) {
            store_lanes(found[row], heights + first + block_index(block, shape, row));
        }
    }
}
