#pragma once

#include "engine/sims/particles/behaviour.hpp"

namespace kernelarium::particles {

/// Joins a behaviour to the renderer that the particle simulation's parameters choose.
std::unique_ptr<Simulation> make_particles(const Setup& setup, std::unique_ptr<Behaviour> behaviour);

} // namespace kernelarium::particles
