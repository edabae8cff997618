// The ground as it is drawn and exported: the generated land, plus whatever editing has changed.
// Keeping the change apart lets the land keep detail that is finer than the edited region's cells.

#include "terrain/edits.cl"
#include "terrain/relief.cl"

// `edited` is the region's ground now and `unedited` what it was at first. Those and `shift` may be null.
INLINE void ground(const Params* params, constant Spectrum* spectrum, int octaves, const Edits* edits,
                   global const float* edited, global const float* unedited, Grid samples, const Shift* shift,
                   Floats heights[ROWS]) {
    if (edits->is_opened) {
        FOR_EACH_ROW {
            heights[row] = 0.0f;
        }
    } else {
        relief(params, spectrum, octaves, samples, shift, heights);
    }
    add_edits(edits, edited, unedited, samples, shift, heights);
    FOR_EACH_ROW {
        heights[row] = limited(heights[row], 0.0f, params->vertical_scale);
    }
}
