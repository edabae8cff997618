#pragma once

#include "app/options.hpp"
#include "engine/sims/scene.hpp"
#include "engine/timing/distribution.hpp"

namespace kernelarium {

/// Everything that may affect a timing, for a recording's description.
Json describe_settings(const Options& options, Machine& machine, const Recipe& recipe, glm::ivec2 picture_size);

/// What --stats writes.
void write_stats(const Path& path, const Machine& machine, Scene& scene, int64_t frames, const Distribution& frame_ms);

} // namespace kernelarium
