#pragma once

#include "engine/core/tier.hpp"
#include "engine/gpu/interop/gpu_context.hpp"

namespace kernelarium {

/// How sure it is that a device is the GPU that OpenGL draws on.
enum class GlMatch { none, same_maker, same_gpu };

GlMatch match_with_gl(const CheckedDevice& device, const GlInfo& gl);

/// The default device is the first with the greatest of these: a GPU, best the one that draws.
std::tuple<bool, GlMatch, DeviceKind, bool> rank_of(const CheckedDevice& device, const GlInfo& gl);

/// The largest tier that the device's measured speed and its memory are up to, as far as OpenGL can keep up.
Tier tier_of(const CheckedDevice& device, const GlInfo& gl);

/// On a laptop with two GPUs, how to have the stronger one draw. Empty if there is no such choice.
std::string advise_on_hybrid(const std::vector<CheckedDevice>& devices, const GlInfo& gl);

} // namespace kernelarium
