#pragma once

#include "engine/bench/ceilings.hpp"
#include "engine/scene/recipe.hpp"

namespace kernelarium {

/// Scan, sort and reduce on random numbers, each checked against the standard library.
void run_primitive_benchmarks(Bench& bench);

/// Times one frame of the least that a route must do: a kernel fills a shared vertex buffer, GL draws a few of its
/// points, and both finish.
void measure_handover(Interop& interop, size_t megabytes, Trial& trial);

/// That frame on each route that works, and its kernel alone.
void run_handover_benchmarks(Bench& bench);

/// Offers every benchmark to `bench`: ceilings, primitives, routes, and each simulation's own and its default scene.
/// A file in `request` narrows that to the file's work, and settings to the simulations that have those parameters.
void run_suite(Bench& bench, const SceneRequest& request);

} // namespace kernelarium
