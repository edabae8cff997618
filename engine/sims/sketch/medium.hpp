#pragma once

#include "engine/sims/sketch/sketch_kernel.hpp"

namespace kernelarium::sketch {

/// The two kinds of sketch. Each is a simulation of its own, made with the kernel that they share.
std::unique_ptr<Simulation> make_picture_sketch(const Setup& setup, SketchKernel& kernel, const Shape& shape);
std::unique_ptr<Simulation> make_particle_sketch(const Setup& setup, SketchKernel& kernel);

} // namespace kernelarium::sketch
