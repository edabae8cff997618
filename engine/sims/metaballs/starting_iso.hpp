#pragma once

#include "engine/formats/volume/volume.hpp"
#include "engine/params/parameter.hpp"

namespace kernelarium::metaballs {

/// The value that shows every label of a label map. For any other volume, the one that parts its samples into the two
/// groups that differ most, leaving out padding. `range` is that of its finite values.
double starting_iso(const Volume& volume, Interval range);

} // namespace kernelarium::metaballs
