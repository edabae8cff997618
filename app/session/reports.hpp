#pragma once

#include "app/session/scenes.hpp"
#include "engine/timing/distribution.hpp"

namespace kernelarium {

/// Everything that may affect a timing, for a recording's description.
Json describe_settings(const Options& options, Scenes& scenes, glm::ivec2 picture_size);

/// What --stats writes.
void write_stats(const Path& path, const GpuContext& gpu, Scene& scene, int64_t frames, const Distribution& frame_ms);

} // namespace kernelarium
