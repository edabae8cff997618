// Finds the ceiling of the shadow over each point of a coarse grid: the height above which the sun is seen.
// That changes slowly even where the ground does not, so comparing it with each texel's height gives sharp shadows.
//
// A ray goes from each point towards the sun. It strides where the ground is far below it, and creeps near crests.

#include "terrain/daylight.cl"
#include "terrain/ground.cl"

#define STRIDE_PER_CLEARANCE 0.8f
#define STRIDE_PER_DISTANCE (2.0f / SHADOW_STEPS)

kernel void cast_shadows(Params params, constant Spectrum* spectrum, Edits edits, global const float* edited,
                         global const float* unedited, Daylight daylight, global float* ceilings,
                         global const Grid* grids, int4 shape) {
    Block block;
    if (!find_block(grids, shape, &block)) {
        return;
    }
    const float spacing = spacing_of(block.samples);
    const float level_part = max(length(daylight.to_sun.xz), 1e-3f);
    const float2 towards_sun = daylight.to_sun.xz / level_part;
    const float climb = daylight.to_sun.y / level_part;
    int octaves = min(spectrum->octaves, BROAD_OCTAVES); // Those finer than the grid would only add speckle.
    while (octaves < spectrum->octaves && spectrum->relief[octaves].cells_per_metre.y * spacing < 1) {
        ++octaves;
    }

    Floats range[ROWS], ceiling[ROWS];
    FOR_EACH_ROW {
        range[row] = spacing;
        ceiling[row] = -params.vertical_scale;
    }
#pragma nounroll
    for (int step = 0; step < SHADOW_STEPS; ++step) {
        Shift shift;
        FOR_EACH_ROW {
            shift.x[row] = towards_sun.x * range[row];
            shift.z[row] = towards_sun.y * range[row];
        }
        Floats heights[ROWS];
        ground(&params, spectrum, octaves, &edits, edited, unedited, block.samples, &shift, heights);
        FOR_EACH_ROW {
            const Floats cast = heights[row] - climb * range[row];
            ceiling[row] = max(ceiling[row], cast);
            const Floats stride =
                max(STRIDE_PER_CLEARANCE * (ceiling[row] - cast), STRIDE_PER_DISTANCE * range[row] + 0.5f * spacing);
            range[row] = min(range[row] + stride, (Floats)(params.vertical_scale / climb + spacing));
        }
    }
    FOR_EACH_ROW {
        if (block.row + row < shape.y) {
            store_lanes(ceiling[row], ceilings + block_index(block, shape, row));
        }
    }
}
