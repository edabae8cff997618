#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace kernelarium {

/// A class of default sizes, from what two CPU cores run smoothly to what the largest GPUs do.
enum class Tier { cpu, small, medium, large };

inline constexpr std::array all_tiers{Tier::cpu, Tier::small, Tier::medium, Tier::large};

template <typename T>
constexpr T by_tier(Tier tier, T cpu, T small, T medium, T large) {
    return std::array{cpu, small, medium, large}[static_cast<size_t>(tier)];
}

constexpr std::string_view name_of(Tier tier) {
    return by_tier<std::string_view>(tier, "cpu", "small", "medium", "large");
}

constexpr std::optional<Tier> tier_below(Tier tier) {
    return by_tier<std::optional<Tier>>(tier, std::nullopt, Tier::cpu, Tier::small, Tier::medium);
}

/// In parameters and presets, values for the large tier go under "gpu", and hold for any GPU that has none of its own.
constexpr std::string_view key_of(Tier tier) {
    return tier == Tier::large ? "gpu" : name_of(tier);
}

constexpr std::optional<Tier> gpu_tier_with_key(std::string_view key) {
    for (const Tier tier : all_tiers) {
        if (tier != Tier::cpu && key == key_of(tier)) {
            return tier;
        }
    }
    return std::nullopt;
}

} // namespace kernelarium
