#pragma once

#include "engine/bench/ceilings.hpp"
#include "engine/sims/recipe.hpp"

namespace kernelarium {

/// Offers every benchmark to `bench`: ceilings, primitives, routes, and each simulation's own and its default scene.
/// A file in `request` narrows that to the file's work, and settings to the simulations that have those parameters.
void run_suite(Bench& bench, const SceneRequest& request);

} // namespace kernelarium
