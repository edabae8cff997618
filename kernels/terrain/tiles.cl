// Paints a chunk's texture with the light that leaves the ground: materials, sun, shadows, sky and water.
// A texel is painted once and drawn for many frames, which leaves the fragment shader almost nothing to do.
// Alpha is the share of open water, where the shader adds the sky's reflection.

#include "terrain/edits.cl"
#include "terrain/materials.cl"

#define SILT 40.0f                                 // Running water hides its bed as a sea this many times deeper would.
#define WATER_MURK ((float3)(0.35f, 0.15f, 0.13f)) // Per metre of depth: red light goes first.

INLINE Floats through_water(Floats bed, float water, Floats murk) {
    return blend(water, bed, 1.0f / (1.0f + murk * (1.0f + murk)));
}

INLINE Colors under_water(const Params* params, Colors bed, Floats depth) {
    return (Colors){through_water(bed.r, params->water_color.x, depth * WATER_MURK.x),
                    through_water(bed.g, params->water_color.y, depth * WATER_MURK.y),
                    through_water(bed.b, params->water_color.z, depth * WATER_MURK.z)};
}

// All the lanes lie in one cell of the shadow grid.
INLINE Floats shadow_ceiling(global const float* ceilings, int x, int z) {
    const int2 cell = min((int2)(x, z) / TEXELS_PER_SHADOW, (int2)(SHADOW_ROWS - 2));
    global const float* corner = ceilings + cell.y * SHADOW_PITCH + cell.x;
    const Floats across = to_floats(x - cell.x * TEXELS_PER_SHADOW + LANE_INDICES) * (1.0f / TEXELS_PER_SHADOW);
    const float down = (z - cell.y * TEXELS_PER_SHADOW) * (1.0f / TEXELS_PER_SHADOW);
    return blend(blend(corner[0], corner[1], across), blend(corner[SHADOW_PITCH], corner[SHADOW_PITCH + 1], across),
                 down);
}

// Each grid starts APRON samples before its tile, and `heights` has the same shape as `texels`.
// `ceilings` and `water` may be null.
kernel void paint_tiles(Params params, constant Spectrum* spectrum, Edits edits, global const float* water,
                        Daylight daylight, float steepest_up, global const float* heights, global const float* ceilings,
                        global uint* texels, int first, global const Grid* grids, int4 shape) {
    Block block;
    if (!find_block(grids, shape, &block)) {
        return;
    }
    const float spacing = spacing_of(block.samples);
    const float sea = params.water_level * params.vertical_scale;
    block.samples = past_apron(block.samples);
    Mottle mottle;
    find_mottle(spectrum, block.samples, &mottle);
    Floats streams[ROWS];
    FOR_EACH_ROW {
        streams[row] = 0.0f;
    }
    add_edits(&edits, water, 0, block.samples, 0, streams);
    const float film = 0.025f * spacing_of(edits.grid); // Less water than this only wets the ground.

    FOR_EACH_ROW {
        if (block.row + row > TEXELS) {
            continue;
        }
        const size_t index = block_index(block, shape, row);
        const Lie lie = lie_of_land(heights + index + APRON * shape.x + APRON, shape.x, spacing);
        const Floats patches = mottle.patches[row];
        const Floats grain = mottle.grain[row];
        const Floats silt = max(SILT * (streams[row] - film), (Floats)0.0f);
        const Floats depth = max(sea - lie.height, silt);
        const Floats murk = max((sea - lie.height) / params.clarity, silt);
        const Floats wet = min(depth * (1.0f / (0.05f * spacing + SILT * film)), (Floats)1.0f);
        const Colors land = albedo(&params, materials(&params, steepest_up, lie, patches, grain), lie, patches, grain);
        const Colors color = under_water(&params, land, murk);

        const float4 sun = daylight.to_sun;
        const Floats facing = lie.normal_x * sun.x + lie.normal_y * sun.y + lie.normal_z * sun.z;
        Floats sunlit =
            blend(max(facing, (Floats)0.0f), sun.y * (1.0f + 0.4f * patches + 0.25f * grain), wet); // Wind marks water.
        if (ceilings) {
            const Floats ceiling =
                shadow_ceiling(ceilings + block.grid * SHADOW_ROWS * SHADOW_PITCH, block.column, block.row + row);
            sunlit *= ramp(-3.0f * spacing, 0.5f * spacing, max(lie.height, (Floats)sea) - ceiling);
        }
        const Floats open_sky = blend((0.35f + 0.65f * lie.normal_y) * (1.0f - 0.4f * lie.hollow), 1.0f, wet);
        const Floats bounced = 0.3f * (1.0f - lie.normal_y) * (1.0f - wet); // From the slopes opposite.
        Colors light = add_color(uniform_color(0), daylight.sunlight.xyz, sunlit + bounced * sun.y);
        light = add_color(light, daylight.skylight.xyz, open_sky);
        const Colors leaving = {color.r * light.r, color.g * light.g, color.b * light.b};
        store_lanes(pack_light(leaving, wet, 0.5f), texels + first + index);
    }
}
