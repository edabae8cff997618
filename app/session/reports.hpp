#pragma once

#include "app/session/scenes.hpp"
#include "engine/timing/distribution.hpp"

namespace kernelarium {

/// Everything that may affect a timing, for a recording's description.
Json describe_settings(const Options& options, Scenes& scenes, glm::ivec2 picture_size);

/// A new folder with the frames as a recording and a trace, what `kernelarium devices` prints, and the picture.
void write_report(const Path& folder, const std::vector<FrameRecord>& frames, const Json& settings,
                  const Image& window);

/// What --stats writes.
void write_stats(const Path& path, const GpuContext& gpu, Scene& scene, int64_t frames, const Distribution& frame_ms,
                 const Distribution& stepping_frame_ms);

} // namespace kernelarium
