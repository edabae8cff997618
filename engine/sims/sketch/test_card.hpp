#pragma once

#include "engine/formats/image/image_file.hpp"

namespace kernelarium::sketch {

/// Mountains at dusk, or by night for the second. Their edges, gradients and fine lines give every filter something to
/// show.
Image test_card(bool is_second);

} // namespace kernelarium::sketch
