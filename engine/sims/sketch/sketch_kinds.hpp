#pragma once

#include "engine/sims/sketch/sketch_kernel.hpp"

namespace kernelarium::sketch {

/// The two kinds of sketch. Each is a simulation of its own, made with the kernel that they share.
std::unique_ptr<Simulation> make_picture_sketch(const SimulationContext& context, SketchKernel& kernel,
                                                const Shape& shape);
std::unique_ptr<Simulation> make_particle_sketch(const SimulationContext& context, SketchKernel& kernel);

} // namespace kernelarium::sketch
