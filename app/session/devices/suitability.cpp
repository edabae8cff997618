#include "app/session/devices/suitability.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace kernelarium {

namespace {

struct TierNeeds {
    Tier tier;
    DeviceSpeed speed;
    size_t memory_bytes;
};

// Each speed is a little over half that of the device that the tier is sized for, which leaves 30 frames a second.
constexpr std::array tier_needs{
    TierNeeds{Tier::large, {700e9, 25e12}, size_t{7} << 30},
    TierNeeds{Tier::medium, {190e9, 6.5e12}, size_t{3} << 30},
    TierNeeds{Tier::small, {28e9, 1.1e12}, size_t{900} << 20},
};

bool contains_text(std::string_view text, std::string_view part) {
    return !part.empty() && lowercase(text).find(lowercase(part)) != std::string::npos;
}

} // namespace

GlMatch match_with_gl(const CheckedDevice& device, const GlInfo& gl) {
    if (device.info.kind == DeviceKind::cpu) {
        return GlMatch::none;
    }
    if (device.checks.has_passed(gl_context_check) || device.checks.has_passed(name_of(RouteKind::external_memory)) ||
        contains_text(gl.renderer, device.info.name)) {
        return GlMatch::same_gpu;
    }
    return contains_text(gl.vendor + " " + gl.renderer, device.info.maker()) ? GlMatch::same_maker : GlMatch::none;
}

// Of a CPU's drivers, those that take the CPU's layout are several times faster.
std::tuple<bool, GlMatch, DeviceKind, bool> rank_of(const CheckedDevice& device, const GlInfo& gl) {
    return {device.info.kind != DeviceKind::cpu, match_with_gl(device, gl), device.info.kind, !device.info.is_gpu};
}

Tier tier_of(const CheckedDevice& device, const GlInfo& gl) {
    const DeviceInfo& info = device.info;
    const auto* needs = std::ranges::find_if(tier_needs, [&](const TierNeeds& each) {
        return info.speed.bytes_per_second >= each.speed.bytes_per_second &&
               info.speed.operations_per_second >= each.speed.operations_per_second &&
               info.memory_bytes >= each.memory_bytes;
    });
    if (gl.is_software || info.kind == DeviceKind::cpu || needs == tier_needs.end()) {
        return Tier::cpu;
    }
    // Another GPU draws, at a speed that has not been measured, and everything must cross the bus to it.
    return match_with_gl(device, gl) == GlMatch::none ? Tier::small : needs->tier;
}

std::string advise_on_hybrid(const std::vector<CheckedDevice>& devices, const GlInfo& gl) {
    const auto is_discrete = [](const CheckedDevice& each) { return each.info.kind == DeviceKind::discrete_gpu; };
    const auto draws = [&](const CheckedDevice& each) { return match_with_gl(each, gl) == GlMatch::same_gpu; };
    const bool is_drawing_known = std::ranges::any_of(devices, draws);
    const auto may_draw = [&](const CheckedDevice& each) {
        return is_discrete(each) && (is_drawing_known ? draws(each) : match_with_gl(each, gl) != GlMatch::none);
    };
    const auto idle = std::ranges::find_if(devices, is_discrete);
    if (gl.is_software || idle == devices.end() || std::ranges::any_of(devices, may_draw)) {
        return "";
    }
    return fmt::format("OpenGL draws on {}, and {} is probably faster. To draw there through PRIME, start from the "
                       "desktop's menu, or with {}",
                       gl.renderer, idle->info.name,
                       idle->info.maker() == "NVIDIA" ? "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia"
                                                      : "DRI_PRIME=1");
}

} // namespace kernelarium
